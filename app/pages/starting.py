"""The four ways to get data in. The first start and the Data page both offer them."""

import streamlit as st

from app.pages.context import go_to, workspace
from app.pages.literal import showing_errors
from app.sample import add_sample
from corpus.formats.reading import Options, read_files
from corpus.formats.sources import Source
from corpus.labels import Kind
from corpus.public import fetch_data_set
from corpus.splits import Split
from corpus.store.importing import store_contents
from corpus.store.projects import KIND_NAMES, create_project

_KINDS: dict[Kind, str] = {"top": "Trees of intents and slots (TOP)", "overnight": "Logical forms (OVERNIGHT)"}
_SPLITS: dict[Split | None, str] = {None: "Automatic", "train": "train", "dev": "dev", "test": "test"}


def sample(primary: bool) -> None:
    st.write(
        "Two small projects, ready to train: requests to a home assistant as **trees**, and questions about "
        "plants as **logical forms**. The utterances are invented and model-labelled."
    )
    if st.button("Open the sample", type="primary" if primary else "secondary", icon=":material/play_arrow:"):
        with showing_errors():
            trees, forms = add_sample(workspace().store)
            go_to("home", trees.name, [f"Added {trees.name} and {forms.name}. Switch between them in the sidebar."])


def empty_project() -> None:
    with st.form("empty", border=False):
        name = st.text_input("Name")
        kind = st.radio("Labels", list(_KINDS), format_func=_KINDS.__getitem__)
        if st.form_submit_button("Create the project"):
            with showing_errors():
                go_to("annotate", create_project(workspace().store, name, kind).name)


def upload(project: str) -> None:
    """`project` is the name that is offered."""
    with st.form(f"upload.{project}", border=False):
        files = st.file_uploader(
            "Plain text with one utterance a line, TOP trees, OVERNIGHT tables and facts, JSON Lines, or a zip of them",
            accept_multiple_files=True,
        )
        first, second = st.columns(2)
        third, fourth = st.columns(2)
        name = first.text_input("Into project", project, help="A new name makes a new project.")
        kinds: dict[Kind | None, str] = {
            None: "As in the files, or else trees",
            "top": "Trees",
            "overnight": "Logical forms",
        }
        kind = second.selectbox("Labels", list(kinds), format_func=kinds.__getitem__, help="Of a new project.")
        split = third.selectbox(
            "Split",
            list(_SPLITS),
            format_func=_SPLITS.__getitem__,
            help="Automatic takes the split from the row or the file's name. Failing that, it holds out a tenth of "
            "the texts for dev and a tenth for test.",
        )
        explained = "Logical forms need one. Automatic takes it from the row or the file's name."
        domain = fourth.text_input("Domain", placeholder="Automatic", help=explained)
        if st.form_submit_button("Import", icon=":material/upload:"):
            with showing_errors(), st.spinner("Importing"):
                sources = [Source.of_bytes(file.name, file.getvalue()) for file in files]
                contents = read_files(sources, Options(split, domain or None, kind=kind))
                report = store_contents(workspace().store, name, contents, kind)
                go_to("home", report.project.name, report.sentences())


def public_data() -> None:
    st.write("Download a research data set from GitHub into a project of its own. Both are under CC BY-SA.")
    with st.container(horizontal=True):
        clicked = [kind for kind, name in KIND_NAMES.items() if st.button(f"Fetch {name}", icon=":material/download:")]
    for kind in clicked:
        with showing_errors(), st.spinner("Downloading and importing"):
            report = store_contents(workspace().store, kind, fetch_data_set(kind, lambda _: None))
            go_to("home", report.project.name, report.sentences())

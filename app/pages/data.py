"""How do I get my files in and out?"""

import re
from typing import get_args

import streamlit as st

from app.pages import starting
from app.pages.context import project, workspace
from app.pages.literal import heading
from corpus.formats.writing import SUFFIXES, Export, ExportFormat, formats_for
from corpus.splits import Split
from corpus.store.examples import iter_rows
from corpus.store.status import project_status

_FORMATS: dict[ExportFormat, tuple[str, str]] = {
    "jsonl": ("JSON Lines", "Holds everything: each item, and each current label with its author and origin."),
    "top": ("TOP trees", "One full tree a line. Leaves out partial labels, unlabelled items, authors and splits."),
    "overnight": ("OVERNIGHT table", "Utterance and form. Leaves out unlabelled items, authors, domains and splits."),
    "text": ("Plain text", "One utterance a line, without labels."),
}


def page() -> None:
    heading("Data", "Bring files in, take your labels out, or start another project.")
    importing, exporting, new = st.tabs(["Import", "Export", "New project"])
    with importing:
        starting.upload(project().name)
        st.caption("An import is all or nothing, and importing a file twice adds nothing.")
    with exporting:
        _export()
    with new:
        left, right = st.columns(2)
        with left.container(border=True, height="stretch"):
            st.subheader("Empty project", anchor=False)
            starting.empty_project()
        with right.container(border=True):
            st.subheader("Sample", anchor=False)
            starting.sample(primary=False)
        with right.container(border=True):
            st.subheader("Public data", anchor=False)
            starting.public_data()


def _export() -> None:
    store, current = workspace().store, project()
    first, second, third = st.columns(3)
    layout = first.selectbox("Format", formats_for(current.kind), format_func=lambda name: _FORMATS[name][0])
    split = second.selectbox("Only the split", get_args(Split), None, placeholder="All")
    domains = project_status(store, current).domain_names
    domain = third.selectbox("Only the domain", domains, None, placeholder="All") if domains else None
    st.caption(_FORMATS[layout][1])
    # Import reads the domain and the split from a name of this shape.
    name = re.sub(r"[^\w-]+", "-", "_".join(filter(None, [domain or "parseloom", split])))
    st.download_button(
        "Download",
        lambda: "".join(Export(iter_rows(store, current, split, domain), layout, current.kind)),
        name + SUFFIXES[layout],
        "text/plain",
        on_click="ignore",
        type="primary",
        icon=":material/download:",
    )

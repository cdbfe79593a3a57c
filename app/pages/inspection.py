"""Why did it parse this so?"""

import streamlit as st

from app.editor.component import tree_view
from app.figures.attention import attention_figure
from app.figures.edges import edge_figure
from app.pages.charts import show_chart
from app.pages.context import go_to, project, workspace
from app.pages.literal import heading, notice
from corpus.annotating import check_form
from corpus.errors import InputError
from corpus.labels import Label, mode_of
from corpus.store.queue import Item, next_items, search_items
from corpus.store.runs import Run, list_active_runs
from corpus.top.tree import Tree
from corpus.top.tree_json import tree_to_json
from corpus.utterance import Utterance
from parsers.parser import Explanation
from training.evaluation import same

_OFFERED = 200
_NARROW_NODES = 10
_STAGES = {
    "coarse": ("Coarse stage: the sketch", "Relevance attention leans away from the words that belong to the domain."),
    "fine": (
        "Fine stage: filling the blanks",
        "Relevance attention leans towards the words that belong to the domain.",
    ),
}


def page() -> None:
    heading("Inspect", "See what the parser makes of an utterance, and which words led it there.")
    runs = {run.target: run for run in list_active_runs(workspace().store, project())}
    if not runs:
        notice("info", "There is no parser to inspect yet. Train one first.")
        if st.button("Go to training", type="primary"):
            go_to("train")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        asked = next((index for index, name in enumerate(runs) if name == st.query_params.get("domain")), 0)
        run = runs[st.selectbox("Domain", list(runs), asked, width=170) if project().kind == "overnight" else ""]
        utterance, item = _ask(run)
    if utterance is None:
        return
    with st.spinner("Loading the parser"):
        explanation = workspace().explain(project(), run, utterance)
    parsed = explanation.prediction.label
    stored = item.label if item else None
    verdict = ""
    if stored is not None and _is_full(stored):
        verdict = f" It {'is the same as' if same(stored, parsed) else 'differs from'} the stored label."
    summary = f"Run {run.id} is {explanation.prediction.confidence:.0%} sure of this parse.{verdict}"
    if isinstance(parsed, Tree):
        _tree(explanation, parsed, stored, summary)
    else:
        _form(explanation, run, stored, summary)


def _is_full(label: Label | None) -> bool:
    return label is not None and mode_of(label) == "full"


def _ask(run: Run) -> tuple[Utterance | None, Item | None]:
    way = st.radio("Utterance", ["Stored", "Typed"], horizontal=True)
    if way == "Typed":
        text = st.text_input("Your utterance", placeholder="Type an utterance and press Enter")
        return Utterance.tokenize(text) if text.strip() else None, None
    words = st.text_input("Search", placeholder="Any words", icon=":material/search:", width=170)
    store, domain = workspace().store, run.target or None
    # Items that the parser has not learned from come first: they show more.
    fresh = [] if words else next_items(store, project(), "open", domain, (), _OFFERED // 10)
    found = {item.id: item for item in [*fresh, *search_items(store, project(), words, domain, _OFFERED)]}
    # Seeing the parse of a held-out item before labelling it would be a suggestion.
    items = {number: item for number, item in found.items() if not item.held_out or _is_full(item.label)}
    chosen = st.selectbox(
        "Stored utterance",
        list(items),
        format_func=lambda number: items[number].utterance.text,
        placeholder="No utterance has these words",
    )
    return (items[chosen].utterance, items[chosen]) if items else (None, None)


def _tree(explanation: Explanation[Label], tree: Tree, stored: Label | None, summary: str) -> None:
    side_by_side = len(tree.nodes) <= _NARROW_NODES
    left, right = st.columns([5, 6], gap="medium") if side_by_side else (st.container(), st.container())
    with left:
        st.subheader("Tree", anchor=False)
        st.caption(summary)
        tree_view(explanation.words, tree_to_json(tree), "parsed")
        if isinstance(stored, Tree) and stored != tree:
            st.subheader("Stored label", anchor=False)
            tree_view(explanation.words, tree_to_json(stored), "stored")
    with right:
        st.subheader("Edge scores", anchor=False)
        st.caption(
            "Each row is a word or a node, and shows how likely each column is to be its parent, in percent. "
            "Outlined cells are the tree's edges."
        )
        chart = st.container()
        everything = st.toggle("Show all the nodes that were considered")
        with chart:
            show_chart(edge_figure(explanation.matrices[0], len(explanation.words), everything), "edges")


def _form(explanation: Explanation[Label], run: Run, stored: Label | None, summary: str) -> None:
    form = str(explanation.prediction.label)
    left, right = st.columns([3, 7], gap="medium")
    with left:
        st.subheader("Form", anchor=False)
        st.caption(summary)
        parts = {"Sketch": explanation.sketch or "", "Form": form}
        try:
            review = check_form(workspace().store, project(), run.target, form)
        except InputError as error:
            notice("error", f"The domain has changed since this run: {error}")
        else:
            notice("info", review.english)
            parts |= {"Answer": review.answer} if review.answer else {}
        if stored is not None and not same(stored, explanation.prediction.label):
            parts["Stored form"] = str(stored)
        for name, text in parts.items():
            with st.container(gap="xxsmall"):
                st.caption(name)
                st.code(text, language=None, wrap_lines=True)
    matrices = {matrix.name: matrix for matrix in explanation.matrices}
    with right:
        for stage, (title, lean) in _STAGES.items():
            st.subheader(title, anchor=False)
            st.caption(f"Which words the parser looked at in each step. {lean}")
            pair = matrices[f"{stage} plain"], matrices[f"{stage} relevance"]
            show_chart(attention_figure(*pair, explanation.prior), stage)

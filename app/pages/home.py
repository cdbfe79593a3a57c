"""Where does my project stand, and what should I do next?"""

from typing import get_args

import streamlit as st

from app.pages.context import go_to, project, workspace
from app.pages.literal import heading, table
from corpus.splits import Split
from corpus.store.runs import Run, list_runs
from corpus.store.status import Status, project_status
from training.evaluation import describe_interval

_ENOUGH_TO_TRAIN = 20
_MODES = {"full": "Full", "terminal": "Terminal-only", "nonterminal": "Nonterminal-only", "partial": "Partly known"}
_PURPOSES = {"train": "The parser learns from these", "dev": "These compare runs", "test": "These only report"}


def page() -> None:
    current = project()
    status = project_status(workspace().store, current)
    runs = list_runs(workspace().store, current)
    active = next((run for run in runs if run.active), None)
    trees = current.kind == "top"
    heading(current.name, "Trees of intents and slots, parsed by GBP" if trees else "Logical forms, parsed by DAMP")
    _next_step(status, runs, active)

    items, labelled, waiting, score = st.columns(4)
    items.metric("Utterances", f"{status.items():,}", border=True, height="stretch")
    labelled.metric("Labelled", f"{status.items(labelled=True):,}", border=True, height="stretch")
    waiting.metric("To label", f"{status.waiting():,}", border=True, height="stretch")
    dev = active.scores.get("dev") if active else None
    with score.container(border=True, height="stretch", gap=None):
        st.metric("Exact match on dev", f"{dev['exact_match']:.0%}" if dev else "–")
        st.caption(describe_interval(dev) if dev else "No labelled dev items" if active else "No parser yet")
    if not status.items():
        return

    left, right = st.columns(2, gap="medium")
    with left:
        st.subheader("Splits", anchor=False)
        table([_split_row(status, split) for split in get_args(Split)])
        if trees:
            st.subheader("Kinds of label", anchor=False)
            table([{_MODES[mode]: count for mode, count in status.labels.items()}])
        aside = {name: status.items(state=name) for name in ("skipped", "flagged", "out_of_scope")}
        aside["disputed"] = status.items(disputed=True)
        if parts := [f"{count:,} {name.replace('_', ' ')}" for name, count in aside.items() if count]:
            st.caption(f"Also: {', '.join(parts)}.")
    with right:
        st.subheader("Intents and slots" if trees else "Domains", anchor=False)
        if not trees:
            table([_domain_row(status, name, runs) for name in status.domains])
        elif status.label_types:
            table([{"Label": name, "Utterances": count} for name, count in status.label_types.items()])
        else:
            st.caption("None yet. You make them in the editor as you need them.")


def _split_row(status: Status, split: Split) -> dict[str, object]:
    counts = {"Utterances": status.items(split=split), "Labelled": status.items(split=split, labelled=True)}
    return {"Split": split, **counts, "Purpose": _PURPOSES[split]}


def _domain_row(status: Status, name: str, runs: list[Run]) -> dict[str, object]:
    parser = next((f"run {run.id}" for run in runs if run.active and run.target == name), "")
    counts = {"Training labels": status.items(name, "train", labelled=True), "To label": status.waiting(name)}
    return {"Domain": name, **counts, "Parser": parser}


def _next_step(status: Status, runs: list[Run], active: Run | None) -> None:
    labels = status.items(split="train", labelled=True)
    new = labels - max((run.trained_on or 0 for run in runs if run.status == "done"), default=0)
    if not status.items():
        advice, button, page = "Import your utterances, or type the first one in the editor.", "Import a file", "data"
    elif any(run.unfinished for run in runs):
        advice, button, page = "A parser is training. You can go on labelling meanwhile.", "Watch it learn", "train"
    elif active is None and labels < _ENOUGH_TO_TRAIN:
        advice = f"Label {_ENOUGH_TO_TRAIN - labels} more for training. About {_ENOUGH_TO_TRAIN} give a first parser."
        button, page = "Start labelling", "annotate"
    elif active is None:
        advice, button, page = (
            f"There are {labels:,} labels to learn from. Train a first parser.",
            "Go to training",
            "train",
        )
    elif new >= max(_ENOUGH_TO_TRAIN, labels // 10):
        advice, button, page = f"{new:,} labels are newer than the parser. Train it again.", "Go to training", "train"
    elif status.waiting():
        advice, button, page = "The parser now suggests labels. Accept or correct them.", "Go on labelling", "annotate"
    else:
        advice, button, page = (
            "Everything is labelled. See why the parser decides as it does.",
            "Inspect a parse",
            "inspect",
        )
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Next:** {advice}", width="stretch")
        if st.button(button, type="primary", icon=":material/arrow_forward:", icon_position="right"):
            go_to(page)

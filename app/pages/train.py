"""Is it learning, and is the new model better than the last?"""

import os

import streamlit as st

from app.figures.curves import dev_curve, loss_curve
from app.pages.charts import show_chart
from app.pages.context import go_to, project, workspace
from app.pages.literal import heading, notice, showing_errors, table
from corpus.store.runs import Run, activate_run, get_run, list_runs
from corpus.store.status import Status, project_status
from training.evaluation import describe_interval, describe_score
from training.jobs import cancel, fail_dead_runs, going_on, start_worker
from training.progress import duration
from training.settings import Preset, Settings
from training.taking import checked_target

_PRESETS: dict[Preset, str] = {
    "fast": "Fast: a small encoder",
    "accurate": "Accurate: larger and slower",
    "paper": "Paper: as published, needs a GPU",
}


def page() -> None:
    store, current = workspace().store, project()
    status = project_status(store, current)
    labels = status.items(split="train", labelled=True)
    heading(
        "Train", f"A run learns from the training labels, {labels:,} now. You can label, or close the tab, meanwhile."
    )
    if not labels:
        notice("info", "There is nothing to learn from yet. About 20 labelled utterances give a first parser.")
        if st.button("Start labelling", type="primary"):
            go_to("annotate")
        return
    fail_dead_runs(store)
    runs = list_runs(store, current)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        target = _target(status, runs) if current.kind == "overnight" else ""
        own = [run for run in runs if run.target == target]
        active = next((run for run in own if run.active), None)
        settings = _start_buttons(active, busy=any(run.unfinished for run in own))
    if settings:
        with showing_errors():
            start_worker(store, current, target or None, settings)
            st.rerun()
    if own and own[0].unfinished:
        _live(own[0].id)
    elif own:
        with st.container(border=True):
            _outcome(own[0], next((run for run in own[1:] if run.status == "done"), None))
            if active:
                _next_steps(active, status)
            if own[0].status == "done":
                _curves(own[0])
    if finished := [run for run in runs if not run.unfinished]:
        _history(finished)


def _target(status: Status, runs: list[Run]) -> str:
    likeliest = runs[0].target if runs else checked_target(workspace().store, project(), None)
    return st.selectbox(
        "Target domain",
        status.domain_names,
        status.domain_names.index(likeliest),
        format_func=lambda name: f"{name} ({status.items(name, 'train', labelled=True):,} labels)",
        key=f"train.target.{project().id}",
        help="The domain to parse. All the others serve as sources.",
        width=240,
    )


def _start_buttons(active: Run | None, busy: bool) -> Settings | None:
    """The settings of the run that the user has just asked for."""
    trees = project().kind == "top"
    offered = [preset for preset in _PRESETS if trees or preset != "paper"]
    preset = st.selectbox("Preset", offered, format_func=_PRESETS.__getitem__, width=270)
    with st.popover("More settings"):
        seconds = st.number_input("Time limit in seconds", min_value=20, value=None, placeholder="None")
        seed = st.number_input("Seed", min_value=0, max_value=2**32 - 1)
        encoder = st.text_input(
            "Encoder",
            os.environ.get("PARSELOOM_ENCODER", ""),
            placeholder="The preset's own",
            help="A Hugging Face name, or a folder on this machine.",
        )
    settings = Settings(preset=preset, seed=seed, max_seconds=seconds, encoder=encoder.strip() or None)
    start = st.button("Start training", type="primary", icon=":material/play_arrow:", disabled=busy)
    explained = "Teaches the parser in use the newest labels, in a fraction of the time of a new one."
    if active and trees and st.button("Quick update", icon=":material/bolt:", disabled=busy, help=explained):
        return going_on(settings, project(), active)
    return settings if start else None


@st.fragment(run_every=1)
def _live(number: int) -> None:
    fail_dead_runs(workspace().store)
    run = get_run(workspace().store, project(), number)
    if not run.unfinished:
        st.rerun()
    progress = run.progress or {"stage": "Starting, or waiting for another run", "fraction": 0.0, "seconds_left": None}
    left = "" if progress["seconds_left"] is None else f" · about {duration(progress['seconds_left'])} left"
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            stage = "Cancelling" if run.cancel_requested else progress["stage"] + left
            st.progress(progress["fraction"], f"**Run {run.id}** · {stage}")
            if st.button("Cancel", disabled=run.cancel_requested):
                cancel(workspace().store, run)
                st.rerun(scope="app")
        _curves(run)


def _curves(run: Run) -> None:
    left, right = st.columns(2)
    with left:
        show_chart(loss_curve(run.curve), "loss", still=True)
    with right:
        show_chart(dev_curve(run.curve), "dev", still=True)


def _outcome(run: Run, previous: Run | None) -> None:
    if run.status != "done":
        ending = "failed" if run.status == "failed" else "was cancelled"
        notice("error" if run.status == "failed" else "info", f"Run {run.id} {ending}. {run.error or ''}".strip())
        return
    if "dev" in run.scores:
        lines = [f"Run {run.id} is done. On dev it has {describe_score(run.scores['dev'])}."]
    else:
        lines = [f"Run {run.id} is done. It has no dev score, since no dev item had a full label."]
    if previous and "dev" in previous.scores:
        lines.append(f"Before it, run {previous.id} had {describe_score(previous.scores['dev'])}.")
    if not run.has_model:
        lines.append("Its model has been deleted.")
    elif not run.active:
        lines.append("An earlier run stays in use, because it is pinned or because this one is clearly worse on dev.")
    notice("success" if run.active else "info", *lines, *run.notes)


def _next_steps(active: Run, status: Status) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"Run {active.id} is in use:", width="content")
        if st.button("See its heatmaps", type="primary", icon=":material/grid_on:"):
            go_to("inspect", domain=active.target)
        if st.button("Label with its suggestions", icon=":material/edit_note:"):
            go_to("annotate", domain=active.target)
        testable = "test" not in active.scores and status.items(active.target or None, "test", labelled=True)
        testing = bool(testable) and st.button("Score on test", help="For reporting. Choose between runs by dev.")
    if "test" in active.scores:
        st.caption(f"On test it has {describe_score(active.scores['test'])}.")
    if testing:
        with showing_errors(), st.spinner("Parsing the test split"):
            workspace().evaluate(project(), active, "test")
            st.rerun()


def _history(runs: list[Run]) -> None:
    st.subheader("Runs", anchor=False)
    table(list(map(_row, runs)))
    usable = {run.id: run for run in runs if run.has_model}
    if all(run.active and not run.pinned for run in usable.values()):
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = usable[st.selectbox("Run", list(usable), width=120)]
        explained = "A pinned run stays in use whatever is trained later."
        if st.button("Unpin" if chosen.pinned else "Use and pin", help=explained):
            activate_run(workspace().store, chosen, pinned=not chosen.pinned)
            st.rerun()


def _row(run: Run) -> dict[str, object]:
    dev, settings = run.scores.get("dev"), Settings.model_validate(run.settings)
    return {
        "Run": str(run.id),
        **({"Target": run.target} if run.target else {}),
        "State": "pinned" if run.pinned else "in use" if run.active else run.status,
        "Labels": run.trained_on,
        "Preset": settings.preset + (f", from run {settings.start_from}" if settings.start_from else ""),
        "Time": run.progress and duration(run.progress["seconds"]),
        "Device": run.device,
        "Exact match on dev": dev and f"{dev['exact_match']:.1%} ({describe_interval(dev)})",
    }

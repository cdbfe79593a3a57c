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

_PRESETS: dict[Preset, str] = {
    "fast": "Fast: a small encoder",
    "accurate": "Accurate: a large encoder, much slower",
    "paper": "Paper: as published, needs a GPU",
}


def page() -> None:
    store, current = workspace().store, project()
    heading(
        "Train", "A run learns from the labels as they are when it starts. You can label, or close the tab, meanwhile."
    )
    status = project_status(store, current)
    if not status.items(split="train", labelled=True):
        notice("info", "There is nothing to learn from yet. About 20 labelled utterances give a first parser.")
        if st.button("Start labelling", type="primary"):
            go_to("annotate")
        return
    fail_dead_runs(store)
    runs = list_runs(store, current)
    target = _start_form(status, runs)
    own = [run for run in runs if run.target == target]
    if own and own[0].unfinished:
        _live(own[0].id)
    elif own:
        _outcome(own[0], next((run for run in own[1:] if run.status == "done"), None), status)
    if finished := [run for run in runs if not run.unfinished]:
        _history(finished)


def _start_form(status: Status, runs: list[Run]) -> str:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        target = ""
        if project().kind == "overnight":
            likeliest = status.domains.index(runs[0].target) if runs else 0
            explained = "The domain to parse. All the others serve as sources."
            target = st.selectbox("Target domain", status.domains, likeliest, help=explained, width=200)
        preset = st.selectbox("Preset", list(_PRESETS), format_func=_PRESETS.__getitem__, width=300)
        with st.popover("More settings"):
            seconds = st.number_input("Time limit in seconds", min_value=5, value=None, placeholder="None")
            seed = st.number_input("Seed", min_value=0, max_value=2**32 - 1)
            encoder = st.text_input(
                "Encoder",
                os.environ.get("PARSELOOM_ENCODER", ""),
                placeholder="The preset's own",
                help="A Hugging Face name, or a folder on this machine.",
            )
        busy = any(run.unfinished and run.target == target for run in runs)
        start = st.button("Start training", type="primary", icon=":material/play_arrow:", disabled=busy)
        active = next((run for run in runs if run.active and project().kind == "top"), None)
        explained = "Teaches the parser in use the newest labels, in a fraction of the time of a new one."
        go_on = active and st.button("Quick update", icon=":material/bolt:", disabled=busy, help=explained)
    if start or go_on:
        with showing_errors():
            settings = Settings(preset=preset, seed=seed, max_seconds=seconds, encoder=encoder.strip() or None)
            if active and go_on:
                settings = going_on(settings, project(), active)
            start_worker(workspace().store, project(), target or None, settings)
            st.rerun()
    return target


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


def _outcome(run: Run, previous: Run | None, status: Status) -> None:
    if run.status != "done":
        ending = f"Run {run.id} failed. {run.error}" if run.error else f"Run {run.id} was cancelled."
        notice("error" if run.error else "info", ending)
        return
    lines = [
        f"Run {run.id} is done: {describe_score(run.scores['dev'])} on dev."
        if "dev" in run.scores
        else f"Run {run.id} is done. It has no score yet: label some held-out items to get one."
    ]
    if previous and "dev" in previous.scores:
        lines.append(f"Before it, run {previous.id} had {describe_score(previous.scores['dev'])}.")
    if "test" in run.scores:
        lines.append(f"On test it has {describe_score(run.scores['test'])}.")
    if not run.active:
        lines.append("An earlier run stays in use, because it is pinned or because this one is clearly worse on dev.")
    with st.container(border=True):
        notice("success" if run.active else "info", *lines)
        with st.container(horizontal=True):
            if st.button("See its heatmaps", type="primary", icon=":material/grid_on:"):
                go_to("inspect")
            if st.button("Label with its suggestions", icon=":material/edit_note:"):
                go_to("annotate")
            testable = "test" not in run.scores and status.items(run.target or None, "test", labelled=True)
            testing = bool(testable) and st.button("Score on test", help="For reporting. Choose between runs by dev.")
        if testing:
            with showing_errors(), st.spinner("Parsing the test split"):
                workspace().evaluate(project(), run, "test")
                st.rerun()
        _curves(run)


def _history(runs: list[Run]) -> None:
    st.subheader("Runs", anchor=False)
    table(list(map(_row, runs)))
    done = {run.id: run for run in runs if run.status == "done"}
    if len(done) < 2:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = done[st.selectbox("Run", list(done), width=120)]
        explained = "A pinned run stays in use whatever is trained later."
        if st.button("Unpin" if chosen.pinned else "Use and pin", help=explained):
            activate_run(workspace().store, chosen, pinned=not chosen.pinned)
            st.rerun()


def _row(run: Run) -> dict[str, object]:
    dev = run.scores.get("dev")
    return {
        "Run": str(run.id),
        **({"Target": run.target} if run.target else {}),
        "State": "pinned" if run.pinned else "in use" if run.active else run.status,
        "Labels": run.trained_on,
        "Preset": run.settings["preset"] + (f", from run {start}" if (start := run.settings["start_from"]) else ""),
        "Time": run.progress and duration(run.progress["seconds"]),
        "Device": run.device,
        "Exact match on dev": dev and f"{dev['exact_match']:.1%} ({describe_interval(dev)})",
    }

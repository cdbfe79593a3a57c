import shutil
import time

import pytest

from corpus.errors import InputError
from corpus.store.queue import get_items
from corpus.store.runs import activate_run, create_run, get_run, trained_revisions, update_run
from tests.samples import FORMS, TREES
from training import jobs, running
from training.settings import Settings
from training.taking import checked_target, take_snapshot
from training.workspace import Workspace


@pytest.fixture
def project(load):
    held_out = [{"tree": "[IN:SECRET hush ]", "split": "test"}, {"text": "call", "split": "dev"}]
    load([row | {"split": "dev"} for row in TREES])
    return load([*TREES, *held_out, {"text": "call sam"}], split="train").project


@pytest.fixture
def settings(tiny_encoder):
    return Settings(encoder=tiny_encoder)


def train(store, project, settings, watch=lambda _: None):
    return jobs.train_here(store, project, None, settings, watch)


def wait(store, project, run, until):
    deadline = time.monotonic() + 120
    while not until(run := get_run(store, project, run.id)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return run


def models(store):
    return sorted(folder.name for folder in store.models_folder.glob("run-*"))


def test_held_out_labels_are_not_in_what_trains(store, project):
    snapshot = take_snapshot(store, project, "").snapshot
    assert (len(snapshot.train), len(snapshot.dev)) == (9, 9)
    assert "IN:SECRET" not in {label for example in snapshot.train + snapshot.dev for label in example.label.labels}


def test_the_default_target_has_the_fewest_labels(store, load):
    project = load(FORMS, "forms", split="train").project
    assert checked_target(store, project, None) == "plant"
    with pytest.raises(InputError, match="no labels in its training split"):
        checked_target(store, load([{"text": "hello"}], "empty").project, None)


def test_a_run_records_itself_and_suggests_for_training_items_only(store, project, settings):
    run = train(store, project, settings)
    assert (run.status, run.active, run.trained_on, run.scores["dev"]["exact_match"]) == ("done", True, 9, 1)
    assert trained_revisions(store, run) == set(range(10, 19))
    assert run.curve[0]["loss"] > run.curve[-1]["loss"]
    held_out, new = Workspace(store).suggest(
        project, run, list(get_items(store, project, [20, 21]).values()), [None] * 2
    )
    assert held_out is None
    assert new.label.nodes[0].label == "IN:CALL"


def test_a_new_run_takes_over_unless_clearly_worse_or_another_is_pinned(store, project, settings):
    first = train(store, project, settings)
    assert not train(store, project, settings.model_copy(update={"max_seconds": 0.001})).active
    update = jobs.going_on(settings, project, first)
    assert train(store, project, update).active
    activate_run(store, first, pinned=True)
    assert not train(store, project, update).active
    shutil.rmtree(store.models_folder / first.folder)
    assert train(store, project, settings.model_copy(update={"max_seconds": 0.001})).active


def test_a_full_disk_leaves_a_failed_run_and_no_model(store, project, settings, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(running.os, "fsync", fail)
    run = train(store, project, settings.model_copy(update={"max_seconds": 0.1}))
    assert (run.status, run.active, models(store)) == ("failed", False, [])
    assert "No space left" in run.error


def test_a_worker_trains_from_a_folder_with_packages_of_the_same_names(store, project, settings, tmp_path, monkeypatch):
    for name in ("app", "training"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text("raise SystemExit('the wrong package')")
    monkeypatch.chdir(tmp_path)
    run = jobs.start_worker(store, project, None, settings)
    with pytest.raises(InputError, match="still training"):
        jobs.start_worker(store, project, None, settings)
    run = wait(store, project, run, lambda run: not run.unfinished)
    assert (run.status, models(store)) == ("done", [run.folder])


@pytest.mark.parametrize("ending", ["killed", "cancelled"])
def test_a_worker_that_is_stopped_leaves_no_model(store, project, settings, ending):
    run = jobs.start_worker(store, project, None, settings)
    wait(store, project, run, lambda run: run.status == "running")
    jobs._workers[run.folder].kill() if ending == "killed" else jobs.cancel(store, run)
    run = wait(store, project, run, lambda run: not run.unfinished)
    assert (run.status, models(store)) == ("failed" if ending == "killed" else "cancelled", [])
    assert ("SIGKILL" in (run.error or "")) == (ending == "killed")


def test_a_run_whose_process_is_gone_is_found_out(store, project):
    run = create_run(store, project, "", {})
    update_run(store, run, status="running")
    with jobs.holding(store, run):
        jobs.fail_dead_runs(store)
        assert get_run(store, project, run.id).status == "running"
    jobs.fail_dead_runs(store)
    assert get_run(store, project, run.id).status == "failed"

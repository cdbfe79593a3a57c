import json

import pytest

import app.sample
from corpus.errors import InputError
from corpus.formats.jsonl import write_row
from corpus.formats.reading import Options, read_files
from corpus.formats.sources import Source
from corpus.splits import split_by_key, text_key
from corpus.store.domains import load_domains
from corpus.store.examples import iter_rows, scored_examples, training_examples
from corpus.store.importing import store_contents
from corpus.store.projects import list_projects
from corpus.store.status import project_status

ALARM = {"text": "wake me", "tree": "[IN:ALARM wake me ]"}
OTHER = {"text": "wake me", "tree": "[IN:ALARM wake [SL:WHO me ] ]"}
FORM = "( call SW.listValue en.person.alice )"


def test_importing_twice_adds_nothing(load):
    first, second = (load([ALARM, ALARM, {"text": "hello"}]) for _ in range(2))
    assert (sum(first.items.values()), first.labels) == (2, 1)
    assert (sum(second.items.values()), second.labels) == (0, 0)


def test_a_second_label_is_kept_beside_the_first(store, load):
    report = load([ALARM, OTHER], split="train")
    assert report.disputed == project_status(store, report.project).items(disputed=True) == 1
    assert len(training_examples(store, report.project)) == 2
    [scored] = scored_examples(store, report.project, "train").values()
    assert len(scored.label.nodes) == 1


def test_annotators_who_agree_are_no_dispute_and_train_once(store, load):
    report = load([ALARM | {"annotator": "a"}, ALARM | {"annotator": "b"}], split="train")
    assert (report.labels, report.disputed, len(training_examples(store, report.project))) == (2, 0, 1)


def test_a_label_finds_the_unlabelled_item_and_keeps_its_own_tokens(store, load):
    load([{"text": "at 7am"}], split="dev")
    report = load([{"text": "at 7am", "tree": "[IN:A at [SL:T 7am ] ]"}])
    [row] = iter_rows(store, report.project)
    assert (row.split, row.utterance.words) == ("dev", ("at", "7am"))
    assert project_status(store, report.project).waiting() == 0


@pytest.mark.parametrize("together", [True, False])
def test_a_near_copy_of_a_held_out_text_is_held_out(store, load, together):
    assert split_by_key(text_key("wake me")) == "train"
    copy, held_out = {"text": "Wake me!"}, ALARM | {"split": "test"}
    for rows in [[copy, held_out]] if together else [[held_out], [copy]]:
        project = load(rows).project
    assert [row.split for row in iter_rows(store, project)] == ["test", "test"]


def test_a_held_out_text_stays_held_out_in_another_domain_of_a_top_project(store, load):
    load([ALARM | {"split": "dev", "domain": "alarm"}])
    assert load([ALARM]).items == {"train": 0, "dev": 1, "test": 0}


def test_a_held_out_item_with_a_partial_label_waits_for_a_full_one(store, load):
    report = load([{"text": "wake me", "skeleton": "[IN:ALARM ]", "split": split} for split in ("train", "dev")])
    assert (report.unscorable, project_status(store, report.project).waiting()) == (1, 1)
    load([ALARM], split="dev")
    assert project_status(store, report.project).waiting() == 0


def test_given_splits_are_kept_and_their_overlap_is_reported(load):
    report = load([ALARM | {"split": "train"}, ALARM | {"split": "test"}])
    assert (report.items["train"], report.items["test"], report.in_two_splits) == (1, 1, ["wake me"])


def test_a_domain_in_another_case_is_the_same_domain(store, load):
    load([{"text": "who", "form": FORM, "domain": "People"}])
    report = load([{"text": "who", "form": FORM, "domain": "PEOPLE"}])
    assert (report.domains, report.labels) == (["People"], 0)


def test_a_failed_import_changes_nothing(store, load):
    with pytest.raises(InputError, match="need a domain"):
        store_contents(store, "new", read_files([Source.of_bytes("a.txt", b"hello")], Options()), "overnight")
    assert list_projects(store) == []
    project = load([ALARM]).project
    with pytest.raises(InputError, match="is a TOP project"):
        load([{"text": "who", "form": FORM, "domain": "d"}])
    assert project_status(store, project).items() == 1


def test_repeated_facts_count_but_a_repeated_import_does_not(store):
    facts = Source.of_bytes("work.triples.tsv", b"en.meeting.a\tattendee\t(name en.person.bob)\n" * 2)
    first, second = (store_contents(store, "p", read_files([facts], Options())) for _ in range(2))
    assert (first.project.kind, first.facts, second.facts) == ("overnight", 2, 0)
    assert len(load_domains(store, first.project)["work"].facts) == 2


def test_an_export_imports_as_the_same_data(store, load):
    for project in app.sample.add_sample(store):
        rows = list(iter_rows(store, project))
        copy = load([json.loads(write_row(row)) for row in rows], f"copy of {project.name}").project
        assert list(iter_rows(store, copy)) == rows


def test_the_sample_has_every_kind_of_label_and_says_who_wrote_them(store):
    trees, forms = app.sample.add_sample(store)
    assert all(project_status(store, trees).labels.values())
    assert project_status(store, forms).domains[0] == "plants"
    for project in (trees, forms):
        assert project_status(store, project).waiting() >= 20
        assert {row.annotator for row in iter_rows(store, project) if row.label} == {"model-labelled"}

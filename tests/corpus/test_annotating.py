from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from corpus.annotating import Operation, add_utterance, apply_operation
from corpus.errors import InputError
from corpus.store.examples import iter_rows, training_examples
from corpus.store.projects import create_project
from corpus.store.queue import get_item, next_items
from corpus.store.status import project_status
from corpus.store.tables import labels


def label(key, intent, item=1, **fields):
    tree = {"nodes": [{"label": intent, "parent": -1, "span": [0, 2]}], "complete": True}
    return Operation.model_validate({"id": key, "item": item, "action": "label", "tree": tree, **fields})


def intents(store, project):
    return [row.label.nodes[0].label for row in iter_rows(store, project) if row.label]


@pytest.fixture
def project(load):
    return load([{"text": f"item {number}"} for number in range(20)], split="train").project


def test_twenty_saves_at_once_and_each_twice_are_twenty_labels(store, project):
    saves = [label(f"k{item}", "IN:A", item) for item in range(1, 21)] * 2
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda save: apply_operation(store, project, save), saves))
    assert project_status(store, project).label_types == {"IN:A": 20}


def test_an_edit_replaces_its_base_and_history_stays(store, project):
    apply_operation(store, project, label("first", "IN:A", seconds=2.5))
    apply_operation(store, project, label("second", "IN:B", base="first"))
    apply_operation(store, project, label("first", "IN:A"))
    assert intents(store, project) == ["IN:B"]
    assert project_status(store, project).label_types == {"IN:B": 1}
    with store.read() as connection:
        history = connection.execute(select(*labels.c["key", "current", "replaces", "seconds"])).all()
    assert history == [("first", False, None, 2.5), ("second", True, 1, None)]


def test_a_stale_edit_replaces_nothing_and_marks_a_dispute(store, project):
    for key, intent, base in [("first", "IN:A", None), ("second", "IN:B", "first"), ("stale", "IN:C", "first")]:
        apply_operation(store, project, label(key, intent, base=base))
    assert intents(store, project) == ["IN:B", "IN:C"]
    assert project_status(store, project).items(disputed=True) == 1
    apply_operation(store, project, label("settled", "IN:B", base="stale"))
    assert intents(store, project) == ["IN:B"]
    assert project_status(store, project).items(disputed=True) == 0


def test_importing_a_file_again_does_not_undo_an_edit(store, load):
    rows = [{"tree": "[IN:A a b ]", "split": "train"}]
    project = load(rows).project
    apply_operation(store, project, label("edit", "IN:B", base=get_item(store, project, 1).label_key))
    load(rows)
    assert intents(store, project) == ["IN:B"]


def test_items_that_are_set_aside_leave_the_queue_and_out_of_scope_ones_leave_training(store, project):
    apply_operation(store, project, label("k", "IN:A", item=3))
    for item, action in enumerate(["skip", "flag", "out_of_scope"], 1):
        apply_operation(store, project, Operation(id=action, item=item, action=action, comment="why?"))
    assert [item.id for item in next_items(store, project, "open", None, [4], 2)] == [5, 6]
    assert [item.comment for item in next_items(store, project, "flagged", None, [], 9)] == ["why?"]
    assert training_examples(store, project) == {}


def test_a_held_out_item_needs_a_full_tree(store, load):
    project = load([{"text": "a b", "split": "dev"}]).project
    with pytest.raises(InputError, match="held out"):
        apply_operation(store, project, label("k", "", tree={"word_labels": ["IN:A", "IN:A"]}))


def test_an_item_of_another_project_cannot_be_labelled(store, project):
    with pytest.raises(InputError, match="no item 1"):
        apply_operation(store, create_project(store, "other", "top"), label("k", "IN:A"))


def test_a_form_is_checked_before_it_is_stored(store):
    project = create_project(store, "questions", "overnight")
    item = add_utterance(store, project, " who is alice ", "people")
    assert add_utterance(store, project, "who is alice", "people") == item
    with pytest.raises(InputError, match="expected"):
        apply_operation(store, project, Operation(id="a", item=item.id, action="label", form="(call SW.listValue)"))
    apply_operation(
        store, project, Operation(id="b", item=item.id, action="label", form="(call SW.listValue en.person.alice)")
    )
    assert str(get_item(store, project, item.id).label) == "( call SW.listValue en.person.alice )"

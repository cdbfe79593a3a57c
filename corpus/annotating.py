"""What an annotator can do. The browser draws and edits; here each edit is checked before it is stored."""

from typing import Literal

from pydantic import BaseModel, Field

from corpus.errors import InputError, NotFoundError
from corpus.labels import Label, mode_of
from corpus.limits import MAX_CHARACTERS
from corpus.names import checked_name
from corpus.overnight.checking import Review, review_form
from corpus.overnight.domain import Domain
from corpus.overnight.forms import Form
from corpus.row import Row, State
from corpus.store.database import Store
from corpus.store.domains import load_domains
from corpus.store.edits import add_item, apply_edit, was_applied
from corpus.store.examples import training_examples
from corpus.store.projects import Project
from corpus.store.queue import Item, get_item
from corpus.store.revisions import Revision
from corpus.top.tree_json import TreeJson
from corpus.utterance import Utterance

LOCAL_AUTHOR = "local"

_STATES: dict[str, State] = {"skip": "skipped", "flag": "flagged", "out_of_scope": "out_of_scope"}


class Operation(BaseModel):
    id: str = Field(min_length=1, max_length=64)
    item: int
    action: Literal["label", "skip", "flag", "out_of_scope"]
    base: str | None = None
    """The key of the label that the annotator was shown."""
    tree: TreeJson | None = None
    form: str | None = None
    comment: str | None = Field(default=None, max_length=MAX_CHARACTERS)
    seconds: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    origin: Literal["typed", "accepted", "edited"] = "typed"
    run: int | None = Field(default=None, gt=0, lt=2**63)


def add_utterance(store: Store, project: Project, text: str, domain: str | None) -> Item:
    """The item of a typed text, made if it is new."""
    name = checked_name(domain or "", "domain") if domain or project.kind == "overnight" else ""
    return get_item(store, project, add_item(store, project, Row(Utterance.tokenize(text.strip()), domain=name)))


def check_form(store: Store, project: Project, domain: str, text: str) -> Review:
    known = [example.label for example in training_examples(store, project, domain).values()]
    forms = list(dict.fromkeys(label for label in known if isinstance(label, Form)))
    return review_form(text, load_domains(store, project).get(domain, Domain(domain)), forms)


def apply_operation(store: Store, project: Project, operation: Operation, author: str = LOCAL_AUTHOR) -> None:
    """Once this returns, the edit is on disk. Applying it again changes nothing."""
    if was_applied(store, operation.id):
        return
    try:
        item = get_item(store, project, operation.item)
    except NotFoundError as error:
        raise InputError(str(error)) from error
    change: Revision | State
    if operation.action == "label":
        label = _checked_label(store, project, item, operation)
        row = Row(item.utterance, label, annotator=author, origin=operation.origin, seconds=operation.seconds)
        change = Revision.of(row, label, operation.id, operation.base, operation.run)
    else:
        change = _STATES[operation.action]
    apply_edit(store, project, operation.id, item.id, author, change, operation.comment or "")


def _checked_label(store: Store, project: Project, item: Item, operation: Operation) -> Label:
    if project.kind == "overnight":
        return check_form(store, project, item.domain, operation.form or "").form
    tree = (operation.tree or TreeJson()).checked(len(item.utterance.tokens))
    if item.held_out and mode_of(tree) != "full":
        raise InputError("this item is held out to score the parser, so it needs a full tree")
    return tree

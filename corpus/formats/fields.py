"""A row from named fields: the keys of a JSON line, or the columns of a table."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from corpus.errors import InputError, excerpt, invalid
from corpus.labels import Label, Origin
from corpus.names import checked_name
from corpus.overnight.forms import read_form
from corpus.row import IMPORT_AUTHOR, Row, State
from corpus.splits import Split
from corpus.top.brackets import looks_like_tree, read_skeleton, read_tree
from corpus.top.tree_json import TreeJson
from corpus.top.validity import checked_tree
from corpus.utterance import Utterance

FORM_START = r"\(\s*call\s+\S*\.\w"
SPLIT_WORDS: dict[str, Split] = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "development", "eval", "val", "valid", "validation"), "dev"),
    "test": "test",
}
_ALIASES = {
    **dict.fromkeys(("utterance", "sentence", "query", "question"), "text"),
    **dict.fromkeys(("semantic_parse", "seqlogical", "parse"), "tree"),
    "logical_form": "form",
    "author": "annotator",
}


def _folded(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _split(value: object) -> object:
    return SPLIT_WORDS.get(str(_folded(value)), value)


class _Fields(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str | None = None
    tokens: list[str] | None = None
    tree: str | None = None
    token_labels: list[str | None] | None = None
    skeleton: str | None = None
    known: TreeJson | None = None
    form: str | None = None
    split: Annotated[Split | None, BeforeValidator(_split)] = None
    domain: str | None = None
    annotator: str | None = None
    origin: Annotated[Origin, BeforeValidator(_folded)] = "imported"
    seconds: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    labelled_at: datetime | None = Field(
        default=None, gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(9999, 1, 1, tzinfo=UTC)
    )
    state: Annotated[State, BeforeValidator(_folded)] = "open"
    comment: str = ""


@lru_cache(maxsize=256)
def field_name(name: str) -> str | None:
    """The field that a key or a column heading stands for, if any."""
    name = re.sub(r"[\s-]+", "_", name.strip().lower())
    return name if name in _Fields.model_fields else _ALIASES.get(name)


def looks_like_form(text: str) -> bool:
    return re.match(rf"\s*{FORM_START}", text) is not None


def label_field(text: str) -> str | None:
    return "tree" if looks_like_tree(text) else "form" if looks_like_form(text) else None


def read_row(values: Mapping[str, object], defaults: Mapping[str, object], ignored: set[str]) -> Row:
    """`defaults` fill the fields that the row leaves empty. Names that are no field are added to `ignored`."""
    given: dict[str, object] = {}
    for key, value in values.items():
        if value is None or value == "":
            continue
        name = field_name(key) or (label_field(value) if isinstance(value, str) else None)
        if name is None:
            ignored.add(f"the field {excerpt(key, 30)}")
        elif given.setdefault(name, value) != value:
            raise InputError(f"two fields give the {name}; keep one")
    try:
        fields = _Fields.model_validate({**defaults, **given})
    except ValidationError as error:
        raise invalid(error) from error
    utterance, label = _labelled(fields)
    return Row(
        utterance,
        label,
        fields.split,
        checked_name(fields.domain, "domain") if fields.domain else "",
        checked_name(fields.annotator or IMPORT_AUTHOR, "annotator"),
        fields.origin,
        fields.seconds,
        fields.labelled_at,
        fields.state,
        fields.comment,
    )


def _labelled(fields: _Fields) -> tuple[Utterance, Label | None]:
    given = [
        name for name in ("tree", "token_labels", "skeleton", "known", "form") if getattr(fields, name) is not None
    ]
    if len(given) > 1 and given != ["token_labels", "skeleton"]:
        raise InputError(f"the row has both {given[0]} and {given[1]}; give each label a line of its own")
    if fields.tree is not None:
        words, tree = read_tree(fields.tree)
        if fields.tokens not in (None, words):
            raise InputError("the tokens differ from the words of the tree")
        return Utterance.align(fields.text or " ".join(words), words), tree
    if fields.text is None:
        raise InputError("the row has no text")
    utterance = (
        Utterance.tokenize(fields.text) if fields.tokens is None else Utterance.align(fields.text, fields.tokens)
    )
    length = len(utterance.tokens)
    if fields.form is not None:
        return utterance, read_form(fields.form)
    if fields.known is not None:
        return utterance, fields.known.checked(length)
    nodes = () if fields.skeleton is None else read_skeleton(fields.skeleton, length).nodes
    if nodes or any(fields.token_labels or ()):
        return utterance, checked_tree(length, nodes, fields.token_labels, complete=bool(nodes))
    return utterance, None

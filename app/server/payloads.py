"""The JSON that the routes take and give."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field

from corpus.labels import Label, mode_of, write_label
from corpus.limits import MAX_TEXTS_PER_REQUEST
from corpus.row import State
from corpus.store.queue import Item
from corpus.top.tree import Tree
from corpus.top.tree_json import TreeJson, tree_to_json
from corpus.utterance import Utterance
from parsers.parser import Prediction

_MOST_ITEMS = 200


class ParseRequest(BaseModel):
    texts: list[str] = Field(max_length=MAX_TEXTS_PER_REQUEST)
    domain: str | None = None
    run: int | None = None
    tokenized: bool = False


class QueueRequest(BaseModel):
    state: State = "open"
    count: int = Field(default=20, ge=0, le=_MOST_ITEMS)
    exclude: str = Field(default="", pattern=r"^(\d{1,18}(,\d{1,18})*)?$")
    domain: str | None = None


class NewItem(BaseModel):
    text: str
    domain: str | None = None


class Asked(BaseModel):
    id: int = Field(gt=0, lt=2**63)
    known: TreeJson | None = None


class SuggestionRequest(BaseModel):
    items: list[Asked] = Field(max_length=_MOST_ITEMS)


class CheckRequest(BaseModel):
    domain: str
    form: str


class Batch(BaseModel):
    database: str
    operations: list[dict[str, Any]] = Field(max_length=_MOST_ITEMS)
    """Each is checked alone, so that a bad one does not hold up the rest."""


def label_json(label: Label) -> dict[str, Any]:
    return {"tree": tree_to_json(label)} if isinstance(label, Tree) else {"form": str(label)}


def item_json(item: Item) -> dict[str, Any]:
    # An edit of a label that began as a suggestion is still an edited suggestion.
    made = {"key": item.label_key, "origin": item.origin if item.suggested_by else "typed", "run": item.suggested_by}
    label = item.label and {**made, "mode": mode_of(item.label), **label_json(item.label)}
    return {
        "id": item.id,
        "text": item.utterance.text,
        "words": item.utterance.words,
        "tokens": item.utterance.tokens,
        "domain": item.domain,
        "held_out": item.held_out,
        "state": item.state,
        "comment": item.comment,
        "label": label,
    }


def parses_json(run: int, utterances: Sequence[Utterance], predictions: Sequence[Prediction[Label]]) -> dict[str, Any]:
    parses = [
        {
            "text": utterance.text,
            "tokens": utterance.words,
            "tree" if isinstance(prediction.label, Tree) else "form": write_label(prediction.label, utterance),
            "confidence": prediction.confidence,
        }
        for utterance, prediction in zip(utterances, predictions, strict=True)
    ]
    return {"run": run, "parses": parses}

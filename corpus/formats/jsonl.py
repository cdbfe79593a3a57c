"""JSON Lines: one label, or one unlabelled item, a line. It holds all that is current in a project's items."""

import json
from typing import Any

from pydantic_core import from_json

from corpus.errors import InputError
from corpus.overnight.forms import Form
from corpus.row import Row
from corpus.top.brackets import write_tree
from corpus.top.tree_json import tree_to_json


def read_object(line: str) -> dict[str, object]:
    if not line.startswith("{"):
        raise InputError('expected one JSON object a line, such as {"text": "wake me at noon"}')
    try:
        value: dict[str, object] = from_json(line)
    except ValueError as error:
        raise InputError(f"this is not JSON ({str(error).replace('line 1 ', '')})") from error
    return value


def write_row(row: Row) -> str:
    fields: dict[str, Any] = {"text": row.utterance.text, "tokens": row.utterance.words, "split": row.split}
    if isinstance(row.label, Form):
        fields["form"] = str(row.label)
    elif row.label is not None:
        if row.label.mode in ("full", "nonterminal"):
            fields["tree" if row.label.mode == "full" else "skeleton"] = write_tree(row.label, row.utterance.words)
        elif not row.label.nodes:
            fields["token_labels"] = row.label.word_labels
        else:
            fields["known"] = tree_to_json(row.label)
    if row.label is not None:
        time = row.labelled_at and row.labelled_at.isoformat()
        fields |= {"annotator": row.annotator, "origin": row.origin, "seconds": row.seconds, "labelled_at": time}
    fields |= {"domain": row.domain, "state": "" if row.state == "open" else row.state, "comment": row.comment}
    line = json.dumps({key: value for key, value in fields.items() if value not in (None, "")}, ensure_ascii=False)
    # Some readers take these for the end of a line.
    return line.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)})

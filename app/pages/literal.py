"""Elements that show users' text as text. Streamlit's own would read it as Markdown, and fetch the images in it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import Literal

import streamlit as st

from corpus.errors import ParseloomError

Tone = Literal["info", "success", "error"]


def notice(tone: Tone, *lines: str) -> None:
    role = "alert" if tone == "error" else "status"
    body = "".join(f"<p>{escape(line)}</p>" for line in lines)
    st.html(f'<div class="notice {tone}" role="{role}" data-testid="{tone}">{body}</div>')


def heading(title: str, subtitle: str) -> None:
    st.html(f'<header class="heading"><h1>{escape(title)}</h1><p>{escape(subtitle)}</p></header>')


def table(rows: Sequence[Mapping[str, object]]) -> None:
    """The first row's keys are the headings. Whole numbers line up on the right, and None leaves its cell empty."""
    numeric = {name for row in rows for name, value in row.items() if isinstance(value, int)}

    def line(tag: str, cells: Mapping[str, object]) -> str:
        shown = {name: f"{cell:,}" if isinstance(cell, int) else str(cell or "") for name, cell in cells.items()}
        kinds = {name: ' class="number"' if name in numeric else "" for name in cells}
        return "<tr>" + "".join(f"<{tag}{kinds[name]}>{escape(text)}</{tag}>" for name, text in shown.items()) + "</tr>"

    head, body = line("th", {name: name for name in rows[0]}), "".join(line("td", row) for row in rows)
    st.html(f'<div class="table" tabindex="0"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>')


@contextmanager
def showing_errors() -> Iterator[None]:
    """End the block at an error that is meant for the user, and show it."""
    try:
        yield
    except (ParseloomError, OSError) as error:
        message = str(error)
        # A message may begin with a file's name, whose case is not ours to change.
        first = message.partition(" ")[0]
        notice("error", message[:1].upper() + message[1:] if first.isalpha() else message)

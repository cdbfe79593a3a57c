"""Messages that may quote a user's text. Streamlit's own would read it as Markdown, and fetch the images in it."""

from collections.abc import Iterator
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

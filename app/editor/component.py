"""The Streamlit components that mount the editor and the read-only drawing of a tree."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from streamlit.components.v2 import component
from streamlit.components.v2.types import ComponentRenderer

STATIC_FOLDER = Path(__file__).with_name("static")


def _version() -> str:
    digest = hashlib.sha256()
    for module in sorted(STATIC_FOLDER.rglob("*.js")):
        digest.update(module.read_bytes())
    return digest.hexdigest()[:12]


STATIC_URL = f"/editor/{_version()}"
"""Where the server mounts `STATIC_FOLDER`. It changes with the modules, so browsers may cache them for ever."""


def _component(name: str, module: str, styles: Sequence[str]) -> ComponentRenderer:
    # Streamlit runs inline code from a blob URL, against which no relative import resolves.
    loader = (
        f'const module = await import(location.origin + "{STATIC_URL}/{module}");\nexport default module.default;\n'
    )
    css = "\n".join((STATIC_FOLDER / style).read_text(encoding="utf-8") for style in styles)
    return component(name, js=loader, css=css)


_editor = _component(
    "parseloom_editor",
    "editor.js",
    ["controls.css", "desk.css", "top/tree.css", "top/panel.css", "overnight/panel.css"],
)
_tree_view = _component("parseloom_tree", "tree-view.js", ["top/tree.css"])


def editor(*, project: str, kind: str, database: str, item: str | None, domain: str | None) -> None:
    """Show the editor. It fetches items and sends saves over HTTP, so nothing that it does reruns the page."""
    _editor(key="editor", data={"project": project, "kind": kind, "database": database, "item": item, "domain": domain})


def tree_view(words: Sequence[str], tree: Mapping[str, object], key: str) -> None:
    """Draw what is known about a tree, given as the HTTP API gives it, over its words."""
    _tree_view(key=key, data={"words": list(words), "tree": dict(tree)})

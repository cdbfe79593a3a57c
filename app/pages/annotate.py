"""What is the tree or form of this utterance?"""

import streamlit as st

from app.editor.component import editor
from app.pages.context import project, workspace

# The editor fills the window, so that its buttons stay in one place from item to item.
_FULL_WINDOW = "<style>[data-testid=stMainBlockContainer] { padding: 4rem 2rem 0 !important }</style>"


def page() -> None:
    st.html(_FULL_WINDOW)
    current = project()
    # Without a keyed container, Streamlit remounts the editor whenever an element appears above it.
    with st.container(key="annotate"):
        editor(
            project=current.name,
            kind=current.kind,
            database=workspace().store.id,
            item=st.query_params.get("item"),
            domain=st.query_params.get("domain"),
        )

"""What every page works on, and the way from one page to another."""

from collections.abc import Mapping

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from corpus.store.projects import Project
from training.workspace import Workspace


def enter(workspace: Workspace, project: Project | None, pages: Mapping[str, StreamlitPage]) -> None:
    st.session_state.update({"context.workspace": workspace, "context.project": project, "context.pages": pages})


def workspace() -> Workspace:
    current: Workspace = st.session_state["context.workspace"]
    return current


def project() -> Project:
    """The shell shows a project's pages only when there is one."""
    current: Project = st.session_state["context.project"]
    return current


def go_to(page: str, name: str | None = None, news: list[str] | None = None, domain: str = "") -> None:
    """Open a page, of another project if one is named. `news` is shown there once."""
    st.session_state["context.news"] = news
    address = {"project": name or project().name} | ({"domain": domain} if domain else {})
    st.switch_page(st.session_state["context.pages"][page], query_params=address)


def take_news() -> list[str] | None:
    news: list[str] | None = st.session_state.pop("context.news", None)
    return news

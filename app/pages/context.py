"""What every page works on."""

import streamlit as st

from corpus.store.projects import Project
from training.workspace import Workspace


def enter(workspace: Workspace, project: Project | None) -> None:
    st.session_state["context.workspace"] = workspace
    st.session_state["context.project"] = project


def workspace() -> Workspace:
    current: Workspace = st.session_state["context.workspace"]
    return current


def project() -> Project:
    """The shell shows a project's pages only when there is one."""
    current: Project = st.session_state["context.project"]
    return current

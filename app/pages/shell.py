"""The frame around every page: the navigation and the choice of project."""

import streamlit as st

from app.pages import annotate, context
from corpus.store.projects import list_projects
from training.workspace import Workspace


def show_app(workspace: Workspace) -> None:
    st.set_page_config("Parseloom", layout="wide")
    projects = {project.name: project for project in list_projects(workspace.store)}
    name = st.sidebar.selectbox("Project", list(projects), key="project", bind="query-params")
    context.enter(workspace, projects.get(name or ""))
    home = st.Page(lambda: st.title("Home"), title="Home", default=True)
    st.navigation([home, st.Page(annotate.page, title="Annotate", url_path="annotate")]).run()

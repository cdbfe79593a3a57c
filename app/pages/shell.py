"""The frame around every page: the navigation and the choice of project."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from app.pages import annotate, context, data, home, inspection, train, welcome
from app.pages.literal import notice, showing_errors
from corpus.store.projects import Project, get_project, list_projects
from training.workspace import Workspace

_FOLDER = Path(__file__).parent
_PAGES: dict[str, tuple[Callable[[], None], str]] = {
    "home": (home.page, "home"),
    "annotate": (annotate.page, "edit_note"),
    "train": (train.page, "model_training"),
    "inspect": (inspection.page, "grid_on"),
    "data": (data.page, "swap_vert"),
}


def show_app(workspace: Workspace) -> None:
    st.set_page_config("Parseloom", _FOLDER / "logo.svg", layout="wide", initial_sidebar_state=220)
    st.html(_FOLDER / "style.css")
    projects = list_projects(workspace.store)
    pages = {
        name: st.Page(
            show if projects else welcome.page,
            title=name.capitalize(),
            icon=f":material/{icon}:",
            url_path=name,
            default=name == "home",
        )
        for name, (show, icon) in _PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="sidebar" if projects else "hidden")
    with showing_errors():
        if projects:
            st.logo(_FOLDER / "logo.svg", size="large")
        context.enter(workspace, _choose_project(workspace, projects) if projects else None, pages)
        if news := context.take_news():
            notice("success", *news)
        page.run()


def _choose_project(workspace: Workspace, projects: list[Project]) -> Project:
    """The address names the project. A name that is unknown is an error, or labels would go to another project."""
    names = [project.name for project in projects]
    name = st.query_params.get("project") or st.session_state.get("shell.last") or names[0]
    st.session_state["shell.picker"] = name if name in names else None

    def switch() -> None:
        st.query_params.from_dict({"project": st.session_state["shell.picker"] or name})

    st.sidebar.selectbox("Project", names, key="shell.picker", on_change=switch)
    project = get_project(workspace.store, name)
    st.session_state["shell.last"] = name
    if "project" not in st.query_params:
        st.query_params["project"] = name
    return project

"""Starting the app."""

import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import streamlit as st
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from app.editor.component import STATIC_FOLDER, STATIC_URL
from app.pages.shell import show_app
from app.server.address import checked_address
from app.server.routes import api_routes
from corpus.limits import MAX_IMPORT_MEGABYTES
from corpus.store.database import Store
from training.jobs import fail_dead_runs
from training.workspace import Workspace

_CONFIG = {
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "type",
    "client.showErrorLinks": False,
    "client.toolbarMode": "viewer",
    "global.developmentMode": False,
    "logger.hideWelcomeMessage": True,
    "runner.magicEnabled": False,
    # With torch loaded, a collection after each rerun takes longer than the rerun.
    "runner.postScriptGC": False,
    "server.baseUrlPath": "",
    "server.fileWatcherType": "none",
    # Otherwise Streamlit asks for an e-mail address and writes to the home folder.
    "server.headless": True,
    "server.maxUploadSize": MAX_IMPORT_MEGABYTES,
    "theme.base": str(Path(__file__).with_name("theme.toml")),
}


def serve_app(database: str, host: str, port: int, open_browser: bool) -> None:
    """Run until interrupted."""
    url, guard = checked_address(host, port)
    workspace = Workspace(Store(database))
    fail_dead_runs(workspace.store)

    @asynccontextmanager
    async def lifespan(_: st.App) -> AsyncIterator[None]:
        sys.stderr.write(f"Parseloom is at {url}, with the database {workspace.store.path}. Ctrl+C stops it.\n")
        if open_browser:
            threading.Timer(0.3, webbrowser.open, [url]).start()
        yield

    app = st.App(
        partial(show_app, workspace),
        routes=[*api_routes(workspace), Mount(STATIC_URL, StaticFiles(directory=STATIC_FOLDER))],
        middleware=[guard],
        lifespan=lifespan,
    )
    app.run(config={**_CONFIG, "server.address": host, "server.port": port})

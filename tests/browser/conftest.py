"""A real server in a process of its own, and a real Chromium."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

COMMAND = str(Path(sys.executable).with_name("parseloom"))
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]

expect.set_options(timeout=30_000)


class Server:
    def __init__(self, folder, encoder):
        self.folder = folder
        self.database = folder / "annotations.db"
        self.environment = {**os.environ, "PARSELOOM_ENCODER": encoder}
        self.environment.pop("PARSELOOM_DB", None)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None

    def start(self):
        arguments = [COMMAND, "serve", "--port", str(self.port), "--no-browser"]
        self.process = subprocess.Popen(arguments, cwd=self.folder, env=self.environment, start_new_session=True)
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                urllib.request.urlopen(f"{self.url}/api/health", timeout=5).close()
            except OSError:
                time.sleep(0.1)
            else:
                return
        raise RuntimeError("the server did not start")

    def kill(self):
        """End the server and its workers without warning."""
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def run(self, *arguments):
        """The output of a command on this server's database."""
        done = subprocess.run(
            [COMMAND, *map(str, arguments)], cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def load(self, project, rows, *options):
        """Import rows, given as the objects of JSON Lines."""
        file = self.folder / "rows.jsonl"
        file.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        self.run("import", file, "--project", project, *options)

    def export(self, project):
        return [json.loads(line) for line in self.run("export", "--project", project).splitlines()]


@pytest.fixture
def server(tmp_path, tiny_encoder):
    """Started, on a new database. It trains with the tiny encoder."""
    server = Server(tmp_path, tiny_encoder)
    server.start()
    yield server
    server.kill()


@pytest.fixture(scope="session")
def browser():
    installed = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A page that fails its test if it throws an error or asks for anything from another machine."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    problems = []
    context.on("weberror", lambda error: problems.append(error.error.message))
    local = ("http://127.0.0.1:", "blob:", "data:")
    context.on("request", lambda request: request.url.startswith(local) or problems.append(request.url))
    yield context.new_page()
    context.close()
    assert not problems

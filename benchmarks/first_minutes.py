"""A newcomer's first minutes, in a real browser: `python benchmarks/first_minutes.py [--screenshots FOLDER]`.

It starts the app on a new database, opens the sample, trains each project and waits for its heatmap. The encoder must
have been downloaded before. The screenshots are those of the README.
"""

import argparse
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

PATIENCE = 240_000


def wait_for(url: str) -> None:
    for _ in range(1_500):
        try:
            return urllib.request.urlopen(url).close()
        except OSError:
            time.sleep(0.02)
    sys.exit("The server did not start.")


def train_and_inspect(page: Page) -> str:
    page.get_by_role("button", name="Go to training").click()
    page.get_by_role("button", name="Start training").click()
    page.get_by_role("button", name="See its heatmaps").wait_for()
    outcome = page.get_by_test_id("success").inner_text()
    page.get_by_role("button", name="See its heatmaps").click()
    page.locator(".heatmaplayer image").first.wait_for()
    return outcome


def saves_while_training(page: Page) -> float:
    """The median time from Enter until the server has confirmed the save, in seconds."""
    page.get_by_role("link", name="Train").click()
    page.get_by_role("button", name="Start training").click()
    page.get_by_text("Training · about").wait_for()
    page.get_by_role("link", name="Annotate").click()
    times = []
    for _ in range(10):
        expect(page.get_by_test_id("note")).to_contain_text("Suggested", timeout=PATIENCE)
        started = time.monotonic()
        with page.expect_response("**/operations"):
            page.keyboard.press("Enter")
        times.append(time.monotonic() - started)
    page.get_by_role("link", name="Train").click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_text("was cancelled").wait_for()
    return statistics.median(times)


def tour(page: Page, url: str, folder: Path | None) -> None:
    def shoot(name: str, height: int) -> None:
        if folder:
            page.set_viewport_size({"width": 1280, "height": height})
            page.mouse.move(0, 0)
            page.wait_for_timeout(1_500)
            page.screenshot(path=folder / f"{name}.png")

    started = time.monotonic()
    page.goto(url)
    page.get_by_role("button", name="Open the sample").click()
    outcome = train_and_inspect(page)
    print(f"trees: {time.monotonic() - started:.0f} s from the open app to the heatmap. {outcome}")
    shoot("edges", 930)
    page.get_by_role("link", name="Annotate").click()
    page.get_by_text("Suggested by the parser").wait_for()
    shoot("editor", 660)
    print(f"a save while a run trains: {1000 * saves_while_training(page):.0f} ms (median of 10)")

    started = time.monotonic()
    page.goto(f"{url}/?project=sample-plants")
    outcome = train_and_inspect(page)
    print(f"forms: {time.monotonic() - started:.0f} s from the open app to the heatmaps. {outcome}")
    shoot("attention", 1000)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--screenshots", type=Path)
    screenshots = options.parse_args().screenshots
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [Path(sys.executable).with_name("parseloom"), "serve", "--no-browser", "--port", str(port)]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        started = time.monotonic()
        with subprocess.Popen([*command, "--db", f"{folder}/annotations.db"]) as server:
            try:
                wait_for(f"http://127.0.0.1:{port}/api/health")
                print(f"the server answers {time.monotonic() - started:.1f} s after the command")
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1280, "height": 800})
                page.set_default_timeout(PATIENCE)
                tour(page, f"http://127.0.0.1:{port}", screenshots)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()

"""The whole loop as a user goes through it: data in, annotate, train, inspect, annotate with suggestions."""

import json
import os
import re
import signal
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage, training_rows
from tests.samples import FORMS, PARTIAL, TREES, form

TRAINING = 240_000


def button(page, name):
    return page.get_by_role("button", name=name)


def plotted(page, index=0):
    """The traces and axes of a chart, as Plotly holds them."""
    chart = page.locator(".js-plotly-plot").nth(index)
    expect(chart.locator(".heatmaplayer image").first).to_be_attached()
    return chart.evaluate("chart => ({data: chart.data, layout: chart.layout})")


def upload(page, name, text):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})
    expect(page.get_by_role("button", name=re.compile(f"^Remove {re.escape(name)}"))).to_be_visible()
    button(page, re.compile("Import$")).click()


def test_trees_from_an_upload_to_a_heatmap_and_a_suggestion(page, server):
    rows = [*training_rows("call joy", "call my sam"), *(row | {"split": "train"} for row in TREES + PARTIAL)]
    rows += [row | {"split": "dev"} for row in TREES]
    page.goto(server.url)
    upload(page, "rows.jsonl", "\n".join(map(json.dumps, rows)))
    expect(page.get_by_test_id("success")).to_contain_text("23 new items")

    editor = EditorPage(page, server, "my-project")
    expect(editor.utterance).to_have_text("call joy")
    editor.enter("call")
    editor.word(1).click()
    editor.enter("who")
    editor.press("Enter")
    editor.expect_saved()
    assert server.export("my-project")[0]["tree"] == "[IN:CALL call [SL:WHO joy ] ]"

    page.get_by_role("link", name="Train").click()
    button(page, "Start training").click()
    expect(button(page, "Cancel")).to_be_visible()
    page.goto("about:blank")
    page.goto(f"{server.url}/train")
    expect(page.get_by_test_id("success")).to_contain_text("100.0% exact match (9 items", timeout=TRAINING)
    expect(page.locator(".js-plotly-plot .scatterlayer .trace")).to_have_count(2)

    button(page, "See its heatmaps").click()
    expect(page.get_by_test_id("tree-view")).to_have_text("call my sam")
    expect(editor.node("IN:CALL")).to_be_visible()
    page.get_by_text("Typed", exact=True).click()
    page.get_by_label("Your utterance").fill("call my my mom")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("tree-view")).to_contain_text("mom")
    expect(page.locator(".js-plotly-plot .ytick", has_text="mom")).to_be_visible()
    chart = plotted(page)
    assert chart["layout"]["yaxis"]["ticktext"][:4] == ["call", "my", "my", "mom"]
    [edges] = json.loads(server.run("inspect", "--project", "my-project", "call my my mom", "--json"))["matrices"]
    columns = [edges["columns"].index(name) for name in chart["layout"]["xaxis"]["ticktext"]]
    for shown, row in zip(chart["data"][0]["z"][:4], edges["values"], strict=False):
        assert shown == pytest.approx([row[column] for column in columns], abs=1e-3)

    page.get_by_role("link", name="Annotate").click()
    expect(editor["note"]).to_contain_text("Suggested by the parser")
    editor.press("Enter")
    editor.expect_saved()
    accepted = server.export("my-project")[1]
    assert (accepted["text"], accepted["origin"], accepted["tree"][:8]) == ("call my sam", "accepted", "[IN:CALL")

    page.get_by_role("link", name="Data").click()
    page.get_by_role("tab", name="Export").click()
    with page.expect_download() as download:
        button(page, "Download").last.click()
    assert list(map(json.loads, download.value.path().read_text().splitlines())) == server.export("my-project")


def test_forms_from_a_new_example_to_attention_and_a_suggestion(page, server):
    waiting = [{"text": text, "domain": "plant"} for text in ("how tall is fern", "what is the price of fern ?")]
    server.load("shop", waiting + FORMS, "--split", "train")
    editor = EditorPage(page, server, "shop", "&domain=plant")
    expect(editor.utterance).to_have_text("how tall is fern")
    editor["form-input"].fill(form("en.plant.fern", "height"))
    expect(editor["verdict"]).to_contain_text("height of fern")
    editor.press("Enter")
    expect(editor.utterance).to_contain_text("price")
    editor.expect_saved()

    page.get_by_role("link", name="Train").click()
    button(page, "Start training").click()
    expect(page.get_by_test_id("success")).to_contain_text("Run 1 is done", timeout=TRAINING)
    button(page, "See its heatmaps").click()
    expect(page.get_by_test_id("info")).to_have_text("price of fern")
    expect(page.get_by_text("Sketch", exact=True)).to_be_visible()
    for index, stage in enumerate(["coarse", "fine"]):
        traces = {trace["name"]: trace["z"] for trace in plotted(page, index)["data"]}
        assert traces.keys() == {f"{stage} plain", f"{stage} relevance", "prior"}
        assert sum(traces[f"{stage} relevance"][0]) == pytest.approx(1, abs=1e-2)

    page.get_by_role("link", name="Annotate").click()
    expect(editor["form-input"]).to_have_value(re.compile(r"en\.plant\.fern\s+\( string price"))
    expect(editor["verdict"]).to_have_attribute("data-state", "valid")
    editor.press("Enter")
    editor.expect_saved()
    assert [row["origin"] for row in server.export("shop")[:2]] == ["typed", "accepted"]


def test_the_sample_trains_and_a_run_can_be_cancelled_or_killed(page, server):
    page.goto(server.url)
    button(page, "Open the sample").click()
    button(page, "Go to training").click()
    button(page, "Start training").click()
    expect(page.get_by_text(re.compile("Training · about .* left"))).to_be_visible(timeout=TRAINING)
    button(page, "Cancel").click()
    expect(page.get_by_test_id("info")).to_have_text("Run 1 was cancelled.")

    button(page, "Start training").click()
    expect(page.get_by_text("Run 2")).to_be_visible()
    worker = subprocess.check_output(["pgrep", "-P", str(server.process.pid), "-f", "training.worker .* 2$"])
    os.kill(int(worker), signal.SIGKILL)
    expect(page.get_by_test_id("error")).to_contain_text("Run 2 failed. The worker was killed by SIGKILL")
    assert not list(server.folder.glob("annotations.models/run-*"))


def test_a_missing_encoder_says_what_to_do(page, server):
    server.load("p", TREES, "--split", "train")
    page.goto(f"{server.url}/train")
    button(page, "More settings").click()
    page.get_by_role("textbox", name="Encoder").fill(str(server.folder))
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    button(page, "Start training").click()
    expect(page.get_by_test_id("error")).to_contain_text("give that folder as the encoder", timeout=TRAINING)


def test_users_text_stays_text_and_bad_input_changes_nothing(page, server):
    name = "**a** <img src=x> :red[b] $1$ ?#%"
    page.goto(server.url)
    page.get_by_role("textbox", name="Name").fill(name)
    button(page, "Create the project").click()
    expect(page.get_by_test_id("empty")).to_be_visible()
    page.get_by_role("link", name="Home").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)

    button(page, "Import a file").click()
    upload(page, "bad.txt", "[IN:A fine ]\n[IN:A x ] **bold**")
    expect(page.get_by_test_id("error")).to_contain_text("bad.txt, line 2: '**bold**' comes after the root")
    assert server.export(name) == []

    page.goto(f"{server.url}/annotate?project=<b>other</b>")
    expect(page.get_by_test_id("error")).to_contain_text("no project '<b>other</b>'")
    expect(page.get_by_test_id("utterance")).to_have_count(0)

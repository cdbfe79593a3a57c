import re

from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage, training_rows

SUGGESTED = re.compile("suggested")


def labels(server, field):
    return [row[field] for row in server.export("p") if field in row]


def test_nested_trees_by_keyboard_with_no_labels_and_no_model(page, server):
    server.load("p", training_rows("wake me at noon", "drive to the party tonight"))
    editor = EditorPage(page, server, "p")
    editor.press("Enter")
    expect(editor["note"]).to_contain_text("Choose the intent")
    editor.enter("create alarm")
    editor.press("ArrowRight", "ArrowRight", "Shift+ArrowRight")
    editor.enter("date time")
    editor.press("Enter")

    expect(editor.utterance).to_have_text("drive to the party tonight")
    editor.press("Control+z")
    editor.enter("route")
    editor.press("ArrowRight", "ArrowRight", "ArrowRight")
    editor.enter("event")
    editor.press("ArrowLeft", "Shift+ArrowRight")
    editor.enter("destination")
    expect(editor["prompt"]).to_contain_text("which intent goes inside SL:DESTINATION")
    editor.enter("find event")
    editor.press(".", "Shift+ArrowRight", "ArrowRight")
    editor.enter("dt")
    editor.press("Delete", "Control+z", "Control+Shift+z", "Control+z", "?")
    expect(editor["keys"]).to_be_visible()
    editor.press("Escape", "Enter")

    expect(editor["empty"].get_by_role("link", name="Train")).to_have_attribute("href", "/train?project=p")
    editor.enter("wake me later")
    expect(editor.utterance).to_have_text("wake me later")
    editor.press("Alt+b", "Alt+b")
    editor.enter("set alarm")
    editor.press("Enter")
    editor.expect_saved()
    assert labels(server, "tree") == [
        "[IN:SET_ALARM wake me [SL:DATE_TIME at noon ] ]",
        "[IN:ROUTE drive to [SL:DESTINATION [IN:FIND_EVENT the [SL:EVENT party ] [SL:DATE_TIME tonight ] ] ] ]",
    ]


def test_a_tree_by_mouse_over_emoji_repeated_words_and_markup(page, server):
    words = ["👩‍👩‍👧", "to", "cafe\u0301", "to", "<img/src=x>", "**b**", "to"]
    known = {"text": "go home", "split": "train", "tree": "[IN:GO go [SL:PLACE home ] ]"}
    server.load("p", [known, {"text": "  ".join(words), "tokens": words, "split": "train"}])
    editor = EditorPage(page, server, "p")
    assert editor.utterance.inner_text() == " ".join(words)
    page.get_by_role("option", name="IN:GO").click()
    editor.word(3).drag_to(editor.word(4))
    page.get_by_role("option", name="SL:PLACE").click()
    page.locator("[data-edge=end]").drag_to(editor.word(6), target_position={"x": 6, "y": 10})
    editor.word(2).drag_to(editor.word(3))
    expect(editor["prompt"]).to_contain_text("cut across SL:PLACE")
    expect(page.locator(".options [role=option]")).to_have_count(0)
    editor.word(0).click()
    page.get_by_role("option", name="SL:PLACE").click()
    editor.word(1).click()
    editor.node("SL:PLACE").first.locator(".tag").click()
    page.get_by_role("button", name="Delete").click()
    expect(page.locator(".desk img")).to_have_count(0)
    editor["save"].click()
    editor.expect_saved()
    assert labels(server, "tree")[1] == "[IN:GO 👩‍👩‍👧 to cafe\u0301 [SL:PLACE to <img/src=x> **b** ] to ]"


def test_partial_modes_and_a_held_out_item(page, server):
    rows = training_rows("wake me at noon", "wake me now", "wake us at dawn", "call my boss")
    server.load("p", [*rows, {"text": "call home", "split": "test"}])
    editor = EditorPage(page, server, "p")
    editor.press("2")
    editor.enter("in:alarm")
    editor.press("ArrowRight", "ArrowRight", "Shift+ArrowRight")
    editor.enter("sl:time")
    editor.press("1")
    expect(editor.node("SL:TIME")).to_have_attribute("data-span", "2,4")
    editor.press("2", "Enter")

    editor.enter("al")
    editor.press("ArrowRight", "Delete")
    expect(editor.utterance.locator(".unknown")).to_have_text(["me"])
    editor.press("Enter", "1")

    editor.enter("al")
    editor.press("ArrowRight", "~", "Enter", "3")

    editor.enter("call")
    editor.enter("person")
    editor.press("ArrowLeft")
    editor.enter("find contact")
    editor.press("2")
    expect(editor["note"]).to_contain_text("no place for IN:CALL, SL:PERSON, IN:FIND_CONTACT")
    editor.press("3", "Enter")

    expect(editor["remarks"]).to_contain_text("Held out")
    editor.press("2")
    expect(editor["mode-full"]).to_have_attribute("aria-pressed", "true")
    editor.expect_saved()
    painted, partial, unsure, skeleton, _ = server.export("p")
    assert painted["token_labels"] == ["IN:ALARM", "IN:ALARM", "SL:TIME", "SL:TIME"]
    assert partial["token_labels"] == ["IN:ALARM", None, "IN:ALARM"]
    assert "tree" not in unsure
    assert skeleton["skeleton"] == "[IN:CALL [SL:PERSON [IN:FIND_CONTACT ] ] ]"
    editor = EditorPage(page, server, "p", "&item=3")
    expect(editor.utterance.locator(".unknown")).to_have_text(["us"])


def test_suggestions_never_replace_work_and_their_origin_is_honest(page, server):
    nodes = [{"label": "IN:PLAY", "parent": -1, "span": [0, 2]}, {"label": "SL:GENRE", "parent": 0, "span": [1, 2]}]
    suggestion = {"tree": {"nodes": nodes, "word_labels": ["IN:PLAY", "SL:GENRE"], "complete": True}, "confidence": 0.9}
    stalled = []

    def suggest(route):
        route.fulfill(json={"run": 1, "suggestions": [suggestion] * len(route.request.post_data_json["items"])})

    server.load("p", training_rows("play folk", "play jazz", "play Ana", "play soul"))
    page.route("**/suggestions", lambda route: stalled.append(route), times=1)
    with page.expect_request("**/suggestions"):
        editor = EditorPage(page, server, "p")
    editor.enter("stream")
    page.route("**/suggestions", suggest)
    with page.expect_response("**/suggestions"):
        suggest(stalled[0])
    editor.press("Enter")

    expect(editor.node("SL:GENRE")).to_have_class(SUGGESTED)
    editor.press("Enter", ".")
    editor.enter("artist")
    expect(editor.node("SL:ARTIST")).not_to_have_class(SUGGESTED)
    editor.press("Enter", "Delete")

    editor.enter("play")
    with page.expect_request(lambda request: "known" in (request.post_data or "")) as asked:
        editor.press("=")
    assert asked.value.post_data_json["items"][0]["known"]["nodes"] == nodes[:1]
    expect(editor.node("SL:GENRE")).to_have_class(SUGGESTED)
    expect(editor.node("IN:PLAY")).not_to_have_class(SUGGESTED)
    editor.press("Enter")
    editor.expect_saved()
    assert [(row["tree"], row["origin"]) for row in server.export("p")] == [
        ("[IN:STREAM play folk ]", "typed"),
        ("[IN:PLAY play [SL:GENRE jazz ] ]", "accepted"),
        ("[IN:PLAY play [SL:ARTIST Ana ] ]", "edited"),
        ("[IN:PLAY play [SL:GENRE soul ] ]", "edited"),
    ]


def test_items_that_are_set_aside_can_be_found_again(page, server):
    server.load("p", training_rows("one", "two", "three"))
    editor = EditorPage(page, server, "p")
    editor.press("Alt+s", "Alt+f")
    editor.enter("<b>odd</b>?")
    editor.press("Alt+o")
    expect(editor["empty"]).to_be_visible()
    editor.expect_saved()
    for state, text in [("skipped", "one"), ("out_of_scope", "three"), ("flagged", "two")]:
        editor["queue"].select_option(state)
        expect(editor.utterance).to_have_text(text)
    expect(editor["remarks"]).to_have_text("Flagged <b>odd</b>?")
    editor.enter("count")
    editor.press("Enter")
    expect(editor["progress"]).to_have_text("1 labelled · 0 flagged")
    editor.press("Alt+b", "Alt+f", "Enter")
    expect(editor["progress"]).to_have_text("1 labelled · 1 flagged")
    editor.press("Alt+b", "Enter")
    expect(editor["progress"]).to_have_text("1 labelled · 0 flagged")

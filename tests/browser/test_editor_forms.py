from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage

BOOKS = "( call SW.getProperty ( call SW.singleton en.book ) ( string !type ) )"
ALL_BOOKS = f"( call SW.listValue {BOOKS} )"
EXAMPLE = {"text": "list the books", "domain": "library", "split": "train", "form": ALL_BOOKS}


def forms(server):
    return {row["text"]: (row["domain"], row["form"], row["origin"]) for row in server.export("p") if "form" in row}


def test_a_new_domain_gets_its_first_form_from_templates(page, server):
    server.load("p", [EXAMPLE])
    editor = EditorPage(page, server, "p")
    editor["add-domain"].click()
    editor.enter("garage")
    expect(page.get_by_label("New utterance in garage")).to_be_focused()
    editor.enter("how many cars")
    expect(editor.utterance).to_have_text("how many cars")

    editor.enter("( call SW.nothing")
    expect(editor["verdict"]).to_have_attribute("data-state", "invalid")
    expect(editor["note"]).to_have_text("Only a valid form can be saved.")
    page.reload()
    expect(editor["form-input"]).to_have_value("( call SW.nothing")
    expect(editor["domain"]).to_have_value("garage")

    editor["form-input"].clear()
    page.get_by_role("button", name="How many").click()
    page.get_by_role("button", name="All of a type").click()
    editor.press("Enter")
    expect(editor["verdict"]).to_contain_text("Fill in")
    editor.enter("en.car")
    expect(editor["progress"]).to_have_text("1 labelled · 0 left")
    counted = f"( call SW.listValue ( call .size {BOOKS.replace('book', 'car')} ) )"
    assert forms(server)["how many cars"] == ("garage", counted, "typed")


def test_suggested_forms_are_accepted_or_edited(page, server):
    def suggest(route):
        suggestions = [{"form": ALL_BOOKS, "confidence": 0.5} for _ in route.request.post_data_json["items"]]
        route.fulfill(json={"run": 1, "suggestions": suggestions})

    unlabelled = [{"text": text, "domain": "library", "split": "train"} for text in ["every book", "count books"]]
    server.load("p", [EXAMPLE, *unlabelled, {"text": "show books", "domain": "library", "split": "test"}])
    page.route("**/suggestions", suggest)
    editor = EditorPage(page, server, "p", "&domain=library")
    expect(editor["verdict"]).to_contain_text("book")
    editor.press("Enter")

    expect(editor.utterance).to_have_text("count books")
    counted = f"( call SW.listValue ( call .size {BOOKS} ) )"
    editor["form-input"].fill(counted)
    editor.press("Enter")

    expect(editor["remarks"]).to_contain_text("Held out")
    expect(editor["form-input"]).to_be_empty()
    editor["example"].first.click()
    expect(editor["verdict"]).to_have_attribute("data-state", "valid")
    editor["save"].click()
    editor.expect_saved()
    saved = forms(server)
    assert saved["every book"] == ("library", ALL_BOOKS, "accepted")
    assert saved["count books"] == ("library", counted, "edited")
    assert saved["show books"][2] == "typed"

from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage, training_rows


def numbered(count):
    return training_rows(*(f"item {number}" for number in range(count)))


def label(editor, numbers):
    for number in numbers:
        expect(editor.utterance).to_have_text(f"item {number}")
        editor.enter("x")
        editor.press("Enter")


def trees(server):
    return [row["tree"] for row in server.export("p") if "tree" in row]


def test_rapid_saves_survive_lost_replies_a_reload_and_a_closed_tab(page, server):
    def lose_reply(route):
        route.fetch()
        route.abort()

    server.load("p", numbered(40))
    editor = EditorPage(page, server, "p")
    page.route("**/operations", lose_reply, times=1)
    label(editor, range(30))
    editor.expect_saved()

    page.route("**/operations", lambda route: route.abort())
    label(editor, range(30, 33))
    editor.enter("draft")
    page.reload()
    expect(editor["save-status"]).to_have_text("3 unsaved")
    expect(editor.utterance).to_have_text("item 33")
    expect(editor.node("IN:DRAFT")).to_be_visible()
    editor.press("Enter")

    page.context.set_offline(True)
    label(editor, range(34, 37))
    expect(editor["save-status"]).to_have_text("7 unsaved")
    page.close()
    page.context.set_offline(False)
    editor = EditorPage(page.context.new_page(), server, "p")
    expect(editor["progress"]).to_have_text("37 labelled · 3 left")
    expect(editor.utterance).to_have_text("item 37")
    assert trees(server) == [f"[IN:{'DRAFT' if number == 33 else 'X'} item {number} ]" for number in range(37)]


def test_work_goes_on_while_the_server_is_dead(page, server):
    server.load("p", numbered(8))
    editor = EditorPage(page, server, "p")
    page.evaluate(
        """() => new MutationObserver((changes) => {
            const added = changes.flatMap((change) => [...change.addedNodes]);
            window.warned ||= added.some((node) => node.matches(".stDialog"));
        }).observe(document.body, {childList: true})"""
    )
    label(editor, range(2))
    server.kill()
    label(editor, range(2, 4))
    page.wait_for_function("window.warned")
    expect(editor["stDialog"]).to_have_count(0)
    label(editor, range(4, 6))
    editor.press("Alt+b")
    editor.enter("y")
    editor.press("Enter")
    expect(editor["save-status"]).to_contain_text("unsaved")
    server.start()
    editor.expect_saved()
    label(editor, [6])
    editor.expect_saved()
    assert trees(server) == [f"[IN:{name} item {number} ]" for number, name in enumerate("XXXXXYX")]


def test_a_rejected_save_holds_up_no_other_and_can_be_recovered(page, server):
    def spoil(route):
        batch = route.request.post_data_json
        batch["operations"][0]["tree"]["nodes"][0]["label"] = "SL:X"
        route.continue_(post_data=batch)

    server.load("p", numbered(2))
    editor = EditorPage(page, server, "p")
    page.route("**/operations", spoil, times=1)
    label(editor, range(2))
    expect(editor["save-status"]).to_have_text("1 save rejected")
    page.reload()
    expect(editor["rejected"]).to_contain_text("“item 0” was not saved. The root is the slot")
    expect(editor["progress"]).to_have_text("1 labelled · 1 left")
    page.get_by_role("button", name="Reopen my version").click()
    expect(editor.node("IN:X")).to_be_visible()
    editor.press("Enter")
    editor.expect_saved()
    assert trees(server) == ["[IN:X item 0 ]", "[IN:X item 1 ]"]

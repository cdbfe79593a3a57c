"""The editor, as browser tests drive it."""

from playwright.sync_api import expect


class EditorPage:
    def __init__(self, page, server, project, query=""):
        self.page = page
        self.utterance = page.get_by_test_id("utterance")
        page.goto(f"{server.url}/annotate?project={project}{query}")
        expect(self["progress"]).to_contain_text("labelled")

    def __getitem__(self, test_id):
        return self.page.get_by_test_id(test_id)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def enter(self, text):
        """Type a label, an utterance or a comment, and press Enter."""
        self.page.keyboard.type(text)
        self.press("Enter")

    def word(self, index):
        return self.utterance.locator(f"[data-word='{index}']")

    def node(self, label):
        return self.page.locator(f"[data-testid=node][data-label='{label}']")

    def expect_saved(self):
        expect(self["save-status"]).to_have_text("All saved")


def training_rows(*texts):
    return [{"text": text, "split": "train"} for text in texts]

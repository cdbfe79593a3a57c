/** Which keys belong to the editor, and the list that `?` shows. */
import { button, h, key } from "./dom.js";

const FIELDS = "input, textarea, select, [contenteditable], [role=listbox], [role=menu], [role=dialog], dialog";
const BUTTONS = "button, a, summary, [role=button]";

/** @type {[string, string][]} */
const DESK_KEYS = [
  ["Enter", "Save and go to the next"],
  ["Alt+B", "Back to the one before"],
  ["Alt+S", "Skip"],
  ["Alt+F", "Flag with a comment"],
  ["Alt+O", "Mark as out of scope"],
  ["Alt+N", "Add an utterance"],
  ["?", "Show these keys"],
];

/**
 * Take the keys that no other control needs, wherever the focus is, and hide them from Streamlit, which reruns on `r`.
 * @param {HTMLElement} editor
 * @param {(event: KeyboardEvent) => boolean} anywhere Says whether it used the key. It also hears one-line questions.
 * @param {(event: KeyboardEvent) => boolean} onItem Says whether it used the key.
 * @param {AbortSignal} signal
 */
export function captureKeys(editor, anywhere, onItem, signal) {
  /** @param {KeyboardEvent} event */
  function route(event) {
    const [target] = event.composedPath();
    if (!(target instanceof Element)) return;
    const inside = editor.contains(target);
    const inField = target.closest(FIELDS) !== null && !(inside && target.closest(".panel"));
    const activates = target.closest(BUTTONS) !== null && ["Enter", " "].includes(event.key);
    if (!inside && (inField || activates || event.key === "Tab")) return;
    event.stopPropagation();
    if (event.isComposing || activates || target.closest("dialog")) return;
    if (anywhere(event) || (!inField && onItem(event))) event.preventDefault();
  }
  document.addEventListener("keydown", route, { capture: true, signal });
}

/** @param {[string, string][]} panelKeys */
export function keysDialog(panelKeys) {
  const rows = [...DESK_KEYS, ...panelKeys].map(([name, effect]) =>
    h("div", {}, h("dt", {}, key(name)), h("dd", {}, effect)),
  );
  const close = button({}, () => dialog.close(), "Close", key("Esc"));
  const dialog = h(
    "dialog",
    { "aria-label": "Keys", "data-testid": "keys" },
    h("h2", {}, "Keys"),
    h("dl", {}, ...rows),
    close,
  );
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  return dialog;
}

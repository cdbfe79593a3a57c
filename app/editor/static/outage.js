/**
 * A few seconds into an outage, Streamlit covers the page with a dialog that takes the focus and keeps it.
 * The editor works on without the server and says so itself, so the dialog is closed as soon as it appears.
 * @param {HTMLElement} editor
 * @param {AbortSignal} signal
 */
export function dismissOutageDialog(editor, signal) {
  /** @type {HTMLElement | null} */
  let focused = null;
  editor.addEventListener("focusin", (event) => (focused = /** @type {HTMLElement} */ (event.target)));
  const observer = new MutationObserver(() => {
    const dialog = document.querySelector("[data-testid=stDialog]");
    const close = dialog?.querySelector("button[aria-label=Close]");
    if (dialog?.querySelector("h2")?.textContent !== "Connection error" || !(close instanceof HTMLElement)) return;
    close.click();
    requestAnimationFrame(() => focused?.focus({ preventScroll: true }));
  });
  observer.observe(document.body, { childList: true });
  signal.addEventListener("abort", () => observer.disconnect());
}

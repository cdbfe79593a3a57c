/** The editor's questions that take a one-line answer. If `submit` fails, its reason is shown and the text is kept. */
import { explain } from "./api.js";
import { button, h } from "./dom.js";

/** @typedef {(text: string) => void | Promise<void>} Submit */
/** @typedef {(() => void) | null} Cancel */

/** @param {Submit} submit @param {Cancel} cancel */
export function commentEntry(submit, cancel) {
  const input = h("input", { "data-testid": "comment-input" });
  return entry("What is wrong or unclear about this one?", input, "Flag", submit, cancel);
}

/** @param {string | null} domain @param {Submit} submit @param {Cancel} cancel */
export function utteranceEntry(domain, submit, cancel) {
  const input = h("input", { "data-testid": "utterance-input", required: true });
  return entry(domain === null ? "New utterance" : `New utterance in ${domain}`, input, "Add", submit, cancel);
}

/** @param {Submit} submit @param {Cancel} cancel */
export function domainEntry(submit, cancel) {
  const input = h("input", { "data-testid": "domain-input", required: true });
  return entry("Name of the new target domain", input, "Create", submit, cancel);
}

/**
 * @param {string} question
 * @param {HTMLInputElement} input
 * @param {string} action
 * @param {Submit} submit
 * @param {Cancel} cancel
 */
function entry(question, input, action, submit, cancel) {
  const problem = h("p", { class: "problem", role: "alert" });
  const go = h("button", { class: "primary" }, action);
  const controls = [h("label", {}, question, input), go, cancel && button({}, cancel, "Cancel")];
  const form = h("form", { class: "entry", autocomplete: "off", novalidate: true }, ...controls, problem);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (input.required && !text) return;
    go.disabled = true;
    try {
      await submit(text);
    } catch (error) {
      problem.textContent = explain(error);
    }
    go.disabled = false;
  });
  return form;
}

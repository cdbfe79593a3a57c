import { explain } from "./api.js";
import { button, h } from "./dom.js";

/**
 * A question with a one-line answer.
 * @param {object} question
 * @param {string} question.label
 * @param {string} question.action The name of its button.
 * @param {string} question.testId That of its input.
 * @param {boolean} [question.optional] Whether the answer may be empty.
 * @param {(text: string) => void | Promise<void>} question.submit Its failure is shown, and the text is kept.
 * @param {() => void} [question.cancel]
 */
export function entry({ label, action, testId, optional, submit, cancel }) {
  const input = h("input", { "data-testid": testId, autocomplete: "off" });
  const problem = h("p", { class: "problem", role: "alert" });
  const go = h("button", { class: "primary" }, action);
  const controls = [h("label", {}, label, input), go, cancel ? button({}, cancel, "Cancel") : null];
  const form = h("form", { class: "entry" }, ...controls, problem);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!optional && !input.value.trim()) return;
    go.disabled = true;
    try {
      await submit(input.value.trim());
    } catch (error) {
      problem.textContent = explain(error);
    }
    go.disabled = false;
  });
  return form;
}

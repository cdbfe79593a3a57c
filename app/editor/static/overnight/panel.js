/** The editor of logical forms. The server checks the form as it is typed, and only one that it passed can be saved. */
import { Refusal, sentence } from "../api.js";
import { button, fill, h } from "../dom.js";
import { afterEdit, isSettled, suggestionNote } from "../provenance.js";
import { TEMPLATES, expand, flatten, indent, namesIn, nextHole } from "./forms.js";
/** @import {Draft, Host, Item, Origin, Overview, Panel, Suggestion, Verdict, Work} from "../types.js" */

const PAUSE_MS = 150;
const RETRY_MS = 1_500;
const ADVICE = "Type the form, or start from a template or an example below.";

/** @implements {Panel} */
export class FormPanel {
  /** @type {[string, string][]} */
  keys = [
    ["Shift+Enter", "New line in the form"],
    ["Tab", "Next ‹blank› of a template"],
    ["Ctrl+Z", "Undo; with Shift, redo"],
  ];
  #host;
  #utterance = h("div", { class: "question", "data-testid": "utterance" });
  #input = h("textarea", {
    "data-testid": "form-input",
    "aria-label": "Logical form",
    placeholder: "( call SW.listValue … )",
    autocapitalize: "off",
    spellcheck: "false",
  });
  #verdict = h("div", { class: "verdict", role: "status", "data-testid": "verdict" });
  #note = h("p", { class: "note", "data-testid": "note" });
  #aids = h("div", { class: "aids" });
  #domain = "";
  /**
   * @type {{form: string | null, origin: Origin, run: number | null}} What the box held before the user typed in it.
   */
  #start = { form: null, origin: "typed", run: null };
  /** @type {string | null} */
  #savedForm = null;
  /** @type {number | null} */
  #confidence = null;
  #touched = false;
  /** @type {Verdict | null} That of the text now in the box, once it is known. */
  #checked = null;
  #saveWhenChecked = false;
  /** Counts the changes of the text, so that an answer about an earlier one is dropped. */
  #version = 0;
  #examples = "";

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    const card = h(
      "div",
      { class: "card" },
      h("div", { class: "canvas" }, this.#utterance, this.#input, this.#verdict),
      this.#note,
    );
    this.element = h("div", { class: "panel" }, card, this.#aids);
    this.#input.addEventListener("input", () => {
      this.#touched = true;
      this.#host.changed({ ...this.#work, form: this.#input.value });
      this.#refresh(PAUSE_MS);
    });
  }

  /** @returns {Work} */
  get #work() {
    const form = flatten(this.#input.value);
    const { form: before, origin, run } = this.#start;
    return { form, origin: form === before ? origin : afterEdit(origin), run };
  }

  /** @param {Item} item @param {Draft | null} draft */
  open(item, draft) {
    const given = draft ?? item.label;
    this.#domain = item.domain;
    this.#utterance.textContent = item.words.join(" ");
    const labelled = item.label?.form ?? "";
    this.#savedForm = isSettled(item) ? labelled : null;
    this.#touched = given !== null;
    this.#confidence = null;
    this.#begin(draft?.form ?? indent(labelled), given?.origin ?? "typed", given?.run ?? null);
  }

  /** @param {Suggestion} suggestion */
  suggest({ form, confidence, run }) {
    if (!form || this.#touched || this.#confidence !== null) return;
    this.#confidence = confidence;
    this.#begin(indent(form), "accepted", run);
  }

  /** @param {Overview} overview */
  learn({ examples }) {
    if (JSON.stringify(examples) === this.#examples) return;
    this.#examples = JSON.stringify(examples);
    const templates = TEMPLATES.map(({ name, text }) =>
      button({ title: text }, () => this.#replaceAll(expand(text, this.#input.value, ...this.#selection)), name),
    );
    const names = namesIn(examples.map(({ form }) => form)).map((name) =>
      button({ class: "code" }, () => this.#insert(name), name),
    );
    const starts = examples.map(({ text, form }) =>
      button({ title: form, "data-testid": "example" }, () => this.#replaceAll(indent(form)), text),
    );
    const aid = (/** @type {string} */ title, /** @type {HTMLElement[]} */ choices) =>
      choices.length > 0 && h("section", {}, h("h3", {}, title), h("div", { class: "choices" }, ...choices));
    fill(this.#aids, aid("Templates", templates), aid("Names", names), aid("Examples", starts));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.key !== "Tab" || event.shiftKey || !this.#input.matches(":focus")) return false;
    return this.#selectHole(this.#selection[1]);
  }

  focus() {
    this.#input.focus({ preventScroll: true });
  }

  submit() {
    const work = this.#work;
    if (work.form === this.#savedForm) this.#host.save(null);
    else if (this.#checked?.ok) this.#host.save({ ...work, form: this.#checked.form });
    else if (work.form && !this.#checked) this.#saveWhenChecked = true;
    else {
      this.#note.textContent = work.form ? "Only a valid form can be saved." : "Enter a form before saving.";
      this.#note.classList.add("warning");
      this.#selectHole(0);
    }
  }

  close() {
    this.#version++;
  }

  /** @returns {[number, number]} */
  get #selection() {
    return [this.#input.selectionStart, this.#input.selectionEnd];
  }

  /** @param {string} text @param {Origin} origin @param {number | null} run */
  #begin(text, origin, run) {
    this.#input.value = text;
    this.#start = { form: flatten(text), origin, run };
    fill(this.#verdict);
    this.#refresh(0);
  }

  /** @param {string} text */
  #replaceAll(text) {
    this.#input.select();
    this.#insert(text);
  }

  /** @param {string} text */
  #insert(text) {
    const [start] = this.#selection;
    this.focus();
    // Unlike `setRangeText`, this keeps the browser's undo history and fires "input".
    document.execCommand("insertText", false, text);
    if (!this.#selectHole(start)) this.#selectHole(0);
  }

  /** @param {number} from @returns {boolean} Whether there was a blank. */
  #selectHole(from) {
    const hole = nextHole(this.#input.value, from);
    if (hole) this.#input.setSelectionRange(...hole);
    return hole !== null;
  }

  /** @param {number} pause Before the server is asked. */
  #refresh(pause) {
    const { value } = this.#input;
    const confidence = this.#work.origin === "accepted" ? this.#confidence : null;
    this.#input.rows = Math.max(3, value.split("\n").length);
    this.#input.classList.toggle("suggested", this.#work.origin === "accepted");
    this.#note.textContent = confidence === null ? ADVICE : suggestionNote(confidence);
    this.#note.classList.remove("warning");
    this.#checked = null;
    this.#saveWhenChecked = false;
    const version = ++this.#version;
    const hole = nextHole(value, 0);
    if (hole) this.#checked = { ok: false, error: `Fill in ${value.slice(...hole)}. Tab goes to the next blank.` };
    if (this.#checked || !value.trim())
      return this.#show("waiting", this.#checked?.ok === false && this.#checked.error);
    this.#verdict.dataset.state = "checking";
    setTimeout(() => this.#check(version), pause);
  }

  /** @param {number} version */
  async #check(version) {
    if (version !== this.#version) return;
    /** @param {unknown} error @returns {Verdict | null} */
    const failed = (error) =>
      error instanceof Refusal && error.status < 500 ? { ok: false, error: error.message } : null;
    const verdict = await this.#host.api.check(this.#domain, flatten(this.#input.value)).catch(failed);
    if (version !== this.#version) return;
    this.#checked = verdict;
    if (!verdict) {
      this.#show("waiting", "The server does not answer, so the form cannot be checked yet. Your draft is kept.");
      setTimeout(() => this.#check(version), RETRY_MS);
    } else if (verdict.ok) {
      const row = (/** @type {string} */ name, /** @type {string} */ text) => [h("dt", {}, name), h("dd", {}, text)];
      const answer = verdict.answer === null ? [] : row("Answer", verdict.answer);
      const notes = verdict.notes.flatMap((note) => row("Note", sentence(note)));
      this.#show("valid", h("dl", {}, ...row("Reads as", verdict.english), ...answer, ...notes));
    } else this.#show("invalid", sentence(verdict.error));
    if (verdict && this.#saveWhenChecked) this.submit();
  }

  /** @param {"waiting" | "valid" | "invalid"} state @param {import("../dom.js").Child} content */
  #show(state, content) {
    this.#verdict.dataset.state = state;
    fill(this.#verdict, content);
  }
}

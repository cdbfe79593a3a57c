/** The tree editor. It turns keys and clicks into gestures, and shows what comes of them. */
import { explain } from "../api.js";
import { button, h, key } from "../dom.js";
import { afterEdit, isSettled, suggestionNote } from "../provenance.js";
import { Drawing } from "./drawing.js";
import { Editing } from "./editing.js";
import { answer, erase, moveEdge, obstacle, questions, surround, toggleUnsure } from "./gestures.js";
import { Illegal } from "./nodes.js";
import { Picker } from "./picker.js";
import { followPointer } from "./pointer.js";
import { downwards, nextNode, sideways, spanOf, upwards, words } from "./selection.js";
import { blank, completion, confirmed, fromTree, labelsIn } from "./sheet.js";
import { KEYS, MODES, adviceFor, promptFor } from "./wording.js";
/** @import {Draft, Host, Item, Overview, Panel, Suggestion} from "../types.js" */
/** @import {View} from "./gestures.js" */
/** @import {Selection} from "./selection.js" */
/** @import {Mode, Sheet} from "./sheet.js" */

/** @implements {Panel} */
export class TreePanel {
  keys = KEYS;
  #host;
  #drawing = new Drawing("utterance");
  #picker = new Picker((label) => this.#pick(label));
  #note = h("p", { class: "note", role: "status", "data-testid": "note" });
  #modes = MODES.map(({ mode, name, advice }, index) =>
    button({ "data-testid": `mode-${mode}`, title: advice }, () => this.#switchTo(mode), name, key(String(index + 1))),
  );
  #tools = {
    complete: button(
      { title: "Let the parser fill in what you have not given (=)" },
      () => this.#complete(),
      "Fill in",
    ),
    wrap: button({ title: "Put a slot and an intent around this label ([)" }, () => this.#perform(surround), "Wrap"),
    unsure: button(
      { title: "Mark these words as unknown, or known again (~)" },
      () => this.#toggleUnsure(),
      "Not sure",
    ),
    erase: button({ title: "Delete the selected label (Delete)" }, () => this.#erase(), "Delete"),
    undo: button({ title: "Ctrl+Z" }, () => this.#change(() => this.#editing.undo()), "Undo"),
    redo: button({ title: "Ctrl+Shift+Z" }, () => this.#change(() => this.#editing.redo()), "Redo"),
  };
  /** @type {Map<string, number>} */
  #uses = new Map();
  #item = { id: 0, words: /** @type {string[]} */ ([]), held_out: false };
  #editing = new Editing(blank("full", 0), "full", 0, "typed", null);
  /** @type {string[]} The labels picked so far, when the selection takes two. */
  #answers = [];
  /** @type {Sheet | null} The item's saved label, as it was shown. */
  #saved = null;
  /** @type {number | null} */
  #confidence = null;
  #touched = false;
  /** @type {View | null} What the parser has been asked to complete. */
  #completing = null;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    const modes = h("div", { class: "modes", role: "group", "aria-label": "How much to label" }, ...this.#modes);
    const toolbar = h("div", { class: "toolbar" }, modes, h("div", { class: "tools" }, ...Object.values(this.#tools)));
    const card = h(
      "div",
      { class: "card" },
      toolbar,
      h("div", { class: "canvas tall" }, this.#drawing.element),
      this.#note,
    );
    this.element = h("div", { class: "panel" }, card, this.#picker.element);
    followPointer(
      this.#drawing,
      () => this.#editing.view,
      (gesture) => this.#perform(gesture),
    );
  }

  get #size() {
    return this.#item.words.length;
  }

  /** @param {Item} item @param {Draft | null} draft */
  open(item, draft) {
    this.#item = item;
    const given = draft ?? item.label;
    const usual = MODES.find(({ mode }) => mode === this.#host.shelf.get("mode"))?.mode ?? "full";
    const sheet = draft?.sheet ?? (given?.tree ? fromTree(given.tree, this.#size) : blank(usual, this.#size));
    const origin = draft?.origin ?? afterEdit(item.label?.origin ?? "typed");
    this.#editing = new Editing(sheet, item.held_out ? "full" : sheet.mode, this.#size, origin, given?.run ?? null);
    this.#saved = isSettled(item) && !draft ? sheet : null;
    this.#touched = given !== null;
    this.#confidence = null;
    this.#answers = [];
    this.#picker.clear();
    this.#render();
  }

  /** @param {Suggestion} suggestion */
  suggest({ tree, confidence, run }) {
    if (!tree || this.#touched || this.#picker.inUse || this.#confidence !== null) return;
    this.#editing = new Editing(
      fromTree(tree, this.#size, true),
      this.#editing.view.sheet.mode,
      this.#size,
      "accepted",
      run,
    );
    this.#confidence = confidence;
    this.#render();
  }

  /** @param {Overview} overview */
  learn({ labels }) {
    for (const { name, uses } of labels) this.#uses.set(name, uses);
    if (this.#size && !this.#picker.inUse) this.#ask();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (this.#picker.press(event)) return true;
    const command = this.#picker.inUse ? undefined : this.#commandFor(event);
    command?.();
    return command !== undefined;
  }

  focus() {
    this.#picker.focus();
  }

  submit() {
    const { sheet } = this.#editing.view;
    const unfinished = this.#picker.inUse || this.#answers.length > 0;
    const problem = unfinished
      ? "Pick a label first, or press Escape."
      : obstacle(sheet, this.#size, this.#item.held_out);
    if (sheet === this.#saved && !unfinished) this.#host.save(null);
    else if (problem) this.#say(problem, true);
    else {
      for (const label of labelsIn(sheet)) this.#uses.set(label, this.#uses.get(label) ?? 1);
      this.#host.save(this.#editing.work);
    }
  }

  close() {
    this.#completing = null;
  }

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  #commandFor({ key: name, shiftKey, altKey, ctrlKey, metaKey, repeat }) {
    const { sheet, selection } = this.#editing.view;
    const select = (/** @type {Selection} */ next) => () => this.#perform(() => ({ sheet, selection: next }));
    // AltGr, which types [ and ~ on many keyboards, arrives as Ctrl with Alt.
    if ((ctrlKey && !altKey) || metaKey) {
      const letter = name.toLowerCase();
      if (letter === "y" || (letter === "z" && shiftKey)) return () => this.#tools.redo.click();
      if (letter === "z") return () => this.#tools.undo.click();
      return letter === "a" && sheet.mode !== "nonterminal" ? select(words(0, this.#size - 1)) : undefined;
    }
    if (name === "ArrowLeft" || name === "ArrowRight") {
      const step = name === "ArrowLeft" ? -1 : 1;
      if (!shiftKey || selection.on !== "node") return select(sideways(sheet, selection, this.#size, step, shiftKey));
      const [start, end] = spanOf(sheet, selection);
      return () => this.#perform((view) => moveEdge(view, altKey ? "start" : "end", (altKey ? start : end) + step));
    }
    // A Backspace that is held down to clear the typed letters must not go on to the tree.
    const remove = () => repeat || this.#erase();
    /** @type {Record<string, () => void>} */
    const commands = {
      ArrowUp: select(upwards(sheet, selection)),
      ArrowDown: select(downwards(sheet, selection)),
      ",": select(nextNode(sheet, selection, -1)),
      ".": select(nextNode(sheet, selection, 1)),
      Escape: select(selection.on === "around" ? upwards(sheet, selection) : selection),
      Backspace: remove,
      Delete: remove,
      "[": () => this.#perform(surround),
      "~": () => this.#toggleUnsure(),
      "=": () => this.#complete(),
      ...Object.fromEntries(MODES.map(({ mode }, index) => [index + 1, () => this.#switchTo(mode)])),
    };
    return commands[name];
  }

  /** @param {string} label */
  #pick(label) {
    const labels = [...this.#answers, label];
    if (labels.length === questions(this.#editing.view).length) return this.#perform((view) => answer(view, labels));
    this.#answers = labels;
    this.#ask();
  }

  #erase() {
    const before = labelsIn(this.#editing.view.sheet).length;
    this.#perform(erase);
    const lost = before - labelsIn(this.#editing.view.sheet).length;
    if (lost > 1) this.#say(`Deleted ${lost} labels. Ctrl+Z brings them back.`);
  }

  #toggleUnsure() {
    if (this.#item.held_out) this.#say("A held-out item needs a full tree. Skip or flag it if you are not sure.", true);
    else this.#perform(toggleUnsure);
  }

  /** @param {Mode} mode */
  #switchTo(mode) {
    if (this.#item.held_out) return this.#say("A held-out item is labelled in full.", mode !== "full");
    this.#host.shelf.set("mode", mode);
    this.#editing.switchTo(mode);
    this.#answers = [];
    this.#picker.clear();
    this.#render();
  }

  async #complete() {
    if (this.#item.held_out) return this.#say("The parser does not help with a held-out item.", true);
    const view = (this.#completing = this.#editing.view);
    const known = confirmed(view.sheet, this.#size);
    this.#say("Asking the parser…");
    const reply = await this.#host.api.suggestions([{ id: this.#item.id, known }]).catch(explain);
    if (this.#completing !== view || this.#editing.view !== view) return;
    if (typeof reply === "string") return this.#say(reply, true);
    const {
      run,
      suggestions: [found],
    } = reply;
    if (run === null) return this.#say("There is no parser yet. Label a few items, then train one.", true);
    if (!found?.tree) return this.#say("The parser has no tree that agrees with this.", true);
    const sheet = completion(found.tree, known, this.#size);
    this.#change(() => this.#editing.complete(sheet, run));
    this.#say("The parser filled in the dashed parts. Fix what is wrong, or press Enter to save.");
  }

  /** @param {(view: View) => View} gesture */
  #perform(gesture) {
    try {
      this.#change(() => this.#editing.apply(gesture(this.#editing.view)));
    } catch (error) {
      if (!(error instanceof Illegal)) throw error;
      this.#render();
      this.#say(error.message, true);
    }
  }

  /** @param {() => void} edit */
  #change(edit) {
    const before = this.#editing.view.sheet;
    this.#touched = true;
    this.#answers = [];
    edit();
    const { view, work } = this.#editing;
    if (view.sheet !== before) this.#host.changed({ ...work, sheet: view.sheet });
    this.#render();
    this.focus();
  }

  #render() {
    const { view, work, canUndo, canRedo, leftOut } = this.#editing;
    const { sheet, selection } = view;
    const heldOut = this.#item.held_out;
    this.#drawing.draw(this.#item.words, sheet, selection);
    const selected = this.#drawing.element.querySelectorAll(".word.selected");
    selected[selected.length - 1]?.scrollIntoView({ block: "nearest" });
    MODES.forEach(({ mode }, index) => {
      this.#modes[index].setAttribute("aria-pressed", String(mode === sheet.mode));
      this.#modes[index].disabled = heldOut && mode !== "full";
    });
    const { complete, wrap, unsure, erase: remove, undo, redo } = this.#tools;
    complete.disabled = heldOut;
    wrap.disabled = selection.on !== "node";
    unsure.disabled = heldOut || sheet.mode !== "full";
    remove.disabled = selection.on !== "node" && sheet.mode !== "terminal";
    undo.disabled = !canUndo;
    redo.disabled = !canRedo;
    const confidence = work.origin === "accepted" ? this.#confidence : null;
    this.#say(confidence === null ? adviceFor(sheet, leftOut) : suggestionNote(confidence));
    this.#ask();
  }

  #ask() {
    const { view } = this.#editing;
    const inSheet = [...labelsIn(view.sheet), ...this.#answers].map((label) => /** @type {const} */ ([label, 0]));
    const uses = new Map([...inSheet, ...this.#uses]);
    try {
      const asked = questions(view);
      this.#picker.ask(promptFor(view, this.#item.words, asked, this.#answers), asked[this.#answers.length], uses);
    } catch (error) {
      if (!(error instanceof Illegal)) throw error;
      this.#picker.ask(error.message, [], uses);
    }
  }

  /** @param {string} message */
  #say(message, warning = false) {
    this.#note.textContent = message;
    this.#note.classList.toggle("warning", warning);
  }
}

/** The work on one item: its sheet, selection and mode, with the steps to undo and redo. */
import { afterEdit } from "../provenance.js";
import { initial } from "./selection.js";
import { convert, labelsIn, toTree } from "./sheet.js";
/** @import {Origin, Work} from "../types.js" */
/** @import {View} from "./gestures.js" */
/** @import {Mode, Sheet} from "./sheet.js" */

/**
 * `source` is the sheet as it was last edited. Other modes show a conversion of it, so looking at them loses nothing.
 * @typedef {View & {source: Sheet, origin: Origin, run: number | null}} Step
 */

export class Editing {
  #size;
  /** @type {Step} */
  #now;
  /** @type {Step[]} */
  #done = [];
  /** @type {Step[]} */
  #undone = [];

  /** @param {Sheet} source @param {Mode} mode @param {number} size @param {Origin} origin @param {number | null} run */
  constructor(source, mode, size, origin, run) {
    const sheet = convert(source, mode, size);
    this.#size = size;
    this.#now = { source, sheet, selection: initial(sheet), origin, run };
  }

  /** @returns {View} The same object until something changes. */
  get view() {
    return this.#now;
  }

  /** @returns {Work} */
  get work() {
    const { sheet, origin, run } = this.#now;
    return { tree: toTree(sheet, this.#size), origin, run };
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** The labels that were given in another mode, and that this one has no place for. */
  get leftOut() {
    const shown = new Set(labelsIn(this.#now.sheet));
    return [...new Set(labelsIn(this.#now.source))].filter((label) => !shown.has(label));
  }

  /** Take the outcome of a gesture. @param {View} view */
  apply({ sheet, selection }) {
    const now = this.#now;
    if (JSON.stringify(sheet) === JSON.stringify(now.sheet)) {
      this.#now = { ...now, selection };
      return;
    }
    // Confirming a suggested part as it stands does not make the suggestion an edited one.
    const same = JSON.stringify(toTree(sheet, this.#size)) === JSON.stringify(this.work.tree);
    this.#record({ source: sheet, sheet, selection, origin: same ? now.origin : afterEdit(now.origin), run: now.run });
  }

  /** Take the parser's completion of what the user gave. @param {Sheet} sheet @param {number} run */
  complete(sheet, run) {
    const ownWork = this.#now.origin !== "accepted" && labelsIn(this.#now.sheet).length > 0;
    this.#record({ source: sheet, sheet, selection: initial(sheet), origin: ownWork ? "edited" : "accepted", run });
  }

  /** @param {Mode} mode */
  switchTo(mode) {
    const sheet = convert(this.#now.source, mode, this.#size);
    this.#now = { ...this.#now, sheet, selection: initial(sheet) };
  }

  undo() {
    this.#travel(this.#done, this.#undone);
  }

  redo() {
    this.#travel(this.#undone, this.#done);
  }

  /** @param {Step} step */
  #record(step) {
    this.#done.push(this.#now);
    this.#undone = [];
    this.#now = step;
  }

  /** @param {Step[]} from @param {Step[]} to */
  #travel(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push(this.#now);
    this.#now = step;
  }
}

/** The user's visit to one item: the label that they started from, their draft, and the time that they spent. */
/** @import {Draft, Item} from "./types.js" */
/** @import {Shelf} from "./shelf.js" */

/** A longer pause is a break, and counts as only this much work. */
const LONGEST_PAUSE_MS = 60_000;

export class Sitting {
  #shelf;
  #key;
  #spent;
  #lastActive = performance.now();

  /** @param {Shelf} shelf @param {Item} item */
  constructor(shelf, item) {
    this.#shelf = shelf;
    this.#key = `draft:${item.id}`;
    /** @type {{draft: Draft, base: string | null, spent: number} | null} */
    const kept = shelf.get(this.#key);
    this.item = item;
    this.draft = kept?.draft ?? null;
    /** The key of the label that the work started from. The save replaces that label, and no newer one. */
    this.base = kept ? kept.base : (item.label?.key ?? null);
    this.#spent = kept?.spent ?? 0;
  }

  /** @param {Shelf} shelf @returns {number | null} The item that was being edited when the page was last left. */
  static interrupted(shelf) {
    return shelf.get("editing");
  }

  get seconds() {
    this.tick();
    return Math.round(this.#spent) / 1000;
  }

  /** Note that the user did something. */
  tick() {
    const now = performance.now();
    this.#spent += Math.min(now - this.#lastActive, LONGEST_PAUSE_MS);
    this.#lastActive = now;
  }

  /** @param {Draft} draft */
  keep(draft) {
    this.#shelf.set(this.#key, { draft, base: this.base, spent: this.#spent });
    this.#shelf.set("editing", this.item.id);
  }

  /** Drop the draft. */
  finish() {
    this.#shelf.remove(this.#key);
  }

  /** Move on. A draft stays for the next visit to the item. */
  leave() {
    if (Sitting.interrupted(this.#shelf) === this.item.id) this.#shelf.remove("editing");
  }
}

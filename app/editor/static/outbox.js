/** @import {Decision, Item, Operation, Result} from "./types.js" */
/** @import {Shelf} from "./shelf.js" */
import { Refusal, explain, sentence } from "./api.js";

const BATCH = 200;
const RETRY_MS = 1_000;
/** Statuses that blame the request's content. Any other refusal is about the server, and the saves wait it out. */
const BAD_CONTENT = [400, 413, 422];
const STATE_AFTER = { skip: "skipped", flag: "flagged", out_of_scope: "out_of_scope" };

/** @typedef {{operation: Operation, text: string}} Letter */
/** @typedef {Letter & {message: string}} Rejection */

/** @param {Item} item @param {Operation} operation @returns {Item} The item as it is once the operation is saved. */
export function applied(item, { id, action, tree, form, origin, run, comment }) {
  if (action === "label") return { ...item, state: "open", comment: null, label: { key: id, tree, form, origin, run } };
  return { ...item, state: STATE_AFTER[action], comment: comment ?? null };
}

/**
 * Saves on their way to the server. Each has a storage key of its own, so tabs cannot overwrite one another's,
 * and it stays there until the server has acknowledged it. The server ignores a second delivery.
 * Fires "change" whenever there is something new to show, and "drained" when the last save is through.
 */
export class Outbox extends EventTarget {
  /** @type {string | null} Why the last delivery failed. */
  trouble = null;
  #shelf;
  #send;
  #sending = false;
  #clock = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  /** @param {Shelf} shelf @param {(operations: Operation[]) => Promise<Result[]>} send */
  constructor(shelf, send) {
    super();
    this.#shelf = shelf;
    this.#send = send;
  }

  /** @returns {Letter[]} Oldest first. */
  get pending() {
    return this.#shelf.list("outbox:");
  }

  /** @returns {Rejection[]} */
  get rejected() {
    return this.#shelf.list("rejected:");
  }

  /** @param {Decision} decision @param {string} text The utterance, by which a rejection is shown. */
  post(decision, text) {
    const operation = { ...decision, id: this.#nextId() };
    this.#shelf.set(`outbox:${operation.id}`, { operation, text });
    if (decision.action === "label") this.dismiss(decision.item);
    this.dispatchEvent(new Event("change"));
    void this.flush();
    return operation;
  }

  /** @param {Item} item As the server has it. @returns {Item} As it will be when the pending saves are through. */
  foresee(item) {
    return this.pending
      .map((letter) => letter.operation)
      .filter((operation) => operation.item === item.id)
      .reduce(applied, item);
  }

  /** Forget the rejected saves of an item. @param {number} item */
  dismiss(item) {
    for (const { operation } of this.rejected) {
      if (operation.item === item) this.#shelf.remove(`rejected:${operation.id}`);
    }
    this.dispatchEvent(new Event("change"));
  }

  async flush() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#retry);
    const hadWork = this.pending.length > 0;
    try {
      for (let letters = this.pending; letters.length; letters = this.pending) {
        await this.#deliver(letters.slice(0, BATCH));
      }
      this.trouble = null;
    } catch (error) {
      this.trouble = explain(error);
      this.#retry = setTimeout(() => this.flush(), RETRY_MS);
    }
    this.#sending = false;
    this.dispatchEvent(new Event("change"));
    if (hadWork && !this.trouble) this.dispatchEvent(new Event("drained"));
  }

  /** @param {Letter[]} letters */
  async #deliver(letters) {
    try {
      const results = await this.#send(letters.map((letter) => letter.operation));
      for (const letter of letters) {
        const result = results.find(({ id }) => id === letter.operation.id);
        if (!result) throw new Error("a save was not acknowledged");
        this.#settle(letter, result.status === "saved" ? null : (result.message ?? "it was rejected"));
      }
    } catch (error) {
      if (!(error instanceof Refusal && BAD_CONTENT.includes(error.status))) throw error;
      if (letters.length === 1) this.#settle(letters[0], error.message);
      else for (const letter of letters) await this.#deliver([letter]);
    }
  }

  /** @param {Letter} letter @param {string | null} objection */
  #settle(letter, objection) {
    const { id } = letter.operation;
    if (objection !== null) this.#shelf.set(`rejected:${id}`, { ...letter, message: sentence(objection) });
    this.#shelf.remove(`outbox:${id}`);
  }

  /** Ids sort in the order of their making, even when the system clock goes back. */
  #nextId() {
    const latest = parseInt(this.pending.at(-1)?.operation.id ?? "0", 36);
    this.#clock = Math.max(Date.now(), this.#clock + 1, latest + 1);
    // `crypto.randomUUID` is missing on plain-HTTP origins other than localhost.
    const noise = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
    return `${this.#clock.toString(36).padStart(10, "0")}-${noise}`;
  }
}

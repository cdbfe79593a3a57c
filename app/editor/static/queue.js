/** @import {Item, Overview, QueueState, Suggestion} from "./types.js" */
/** @import {Api} from "./api.js" */
/** @import {Outbox} from "./outbox.js" */
import { explain } from "./api.js";
import { isSettled } from "./provenance.js";

const AHEAD = 20;
const RETRY_MS = 1_500;

/**
 * The items behind, at and ahead of the user, with their suggestions, fetched early so that moving on never waits.
 * Fires "change" when anything arrives.
 */
export class Queue extends EventTarget {
  /** @type {Item | null} */
  current = null;
  /** @type {Overview | null} */
  overview = null;
  /** @type {string | null} Why the last fetch failed. */
  trouble = null;
  /** Whether the server had nothing more to give when last asked. */
  exhausted = false;
  /** @type {Item[]} */
  #behind = [];
  /** @type {Item[]} */
  #ahead = [];
  /** @type {Map<number, {run: number | null, suggestion: Suggestion | null}>} */
  #suggestions = new Map();
  /** @type {number | null} */
  #run = null;
  #api;
  #outbox;
  #closed = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  /** @param {Api} api @param {Outbox} outbox @param {QueueState} state @param {string | null} domain */
  constructor(api, outbox, state, domain) {
    super();
    this.#api = api;
    this.#outbox = outbox;
    this.state = state;
    this.domain = domain;
  }

  /** Top up the items ahead, and refresh the counts and the suggestions. */
  refill = oneAtATime(() => this.#fetchItems());
  #suggest = oneAtATime(() => this.#fetchSuggestions());

  get hasEarlier() {
    return this.#behind.length > 0;
  }

  get suggestion() {
    return (this.current && this.#suggestions.get(this.current.id)?.suggestion) ?? null;
  }

  /** @param {Item} left The current item, as the user leaves it. */
  advance(left) {
    this.#behind.push(left);
    this.current = this.#ahead.shift() ?? null;
    if (this.#ahead.length < AHEAD / 2) this.refill();
  }

  back() {
    const earlier = this.#behind.pop();
    if (earlier) this.visit(earlier);
  }

  /** Show this item now, and the current one after it. @param {Item} item */
  visit(item) {
    const other = (/** @type {Item} */ { id }) => id !== item.id;
    this.#ahead = [...(this.current ? [this.current] : []), ...this.#ahead].filter(other);
    this.#behind = this.#behind.filter(other);
    this.current = item;
    this.#suggest();
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#retry);
  }

  get #waiting() {
    return this.current ? [this.current, ...this.#ahead] : this.#ahead;
  }

  async #fetchItems() {
    if (this.#closed) return;
    clearTimeout(this.#retry);
    const count = Math.max(1, AHEAD - this.#ahead.length);
    // An item that was left as it was, such as a skipped one skipped again, must not come straight back.
    const passed = this.#behind.filter((item) => item.state === this.state && !isSettled(item));
    const exclude = [...passed, ...this.#waiting].map((item) => item.id);
    exclude.push(...this.#outbox.pending.map((letter) => letter.operation.item));
    try {
      const { items, ...overview } = await this.#api.queue({ state: this.state, domain: this.domain, count, exclude });
      const seen = new Set([...this.#behind, ...this.#waiting].map((item) => item.id));
      if (this.#ahead.length < AHEAD) this.#ahead.push(...items.filter((item) => !seen.has(item.id)));
      this.current ??= this.#ahead.shift() ?? null;
      this.overview = overview;
      this.exhausted = items.length < count;
      this.trouble = null;
      this.#suggest();
    } catch (error) {
      this.trouble = explain(error);
      this.#retry = setTimeout(this.refill, RETRY_MS);
    }
    this.dispatchEvent(new Event("change"));
  }

  async #fetchSuggestions() {
    const open = this.#waiting.filter((item) => !item.held_out && !item.label);
    if (this.#closed || !open.length) return;
    const stale = open.filter((item) => this.#suggestions.get(item.id)?.run !== this.#run);
    // Asking about one item even when all are up to date is how a new run gets noticed.
    const asked = stale.length ? stale : open.slice(-1);
    // Editing goes on without suggestions, and the next refill asks again.
    const reply = await this.#api.suggestions(asked.map(({ id }) => ({ id }))).catch(() => null);
    if (!reply) return;
    const { run, suggestions } = reply;
    asked.forEach(({ id }, index) => {
      const found = suggestions[index];
      this.#suggestions.set(id, { run, suggestion: found && run !== null ? { ...found, run } : null });
    });
    if (run !== this.#run && asked.length < open.length) this.#suggest();
    this.#run = run;
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * @param {() => Promise<void>} task
 * @returns {() => void} Starts the task or, if it is running, has it run once more.
 */
function oneAtATime(task) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await task();
    }
    running = false;
  };
}

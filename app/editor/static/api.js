/** @import {Item, Operation, Overview, QueueState, Result, Suggestions, Tree, Verdict} from "./types.js" */

const PATIENCE_MS = 15_000;
const PARSER_PATIENCE_MS = 90_000;

/** The server answered, and said no. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error A failure of any call below. */
export function explain(error) {
  return error instanceof Refusal ? sentence(error.message) : "The server does not answer.";
}

/** @param {string} message One of the server's, which start in lower case. */
export function sentence(message) {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}

/** The HTTP routes of one project. */
export class Api {
  #prefix;
  #database;

  /** @param {string} project @param {string} database */
  constructor(project, database) {
    this.#prefix = `/api/projects/${encodeURIComponent(project)}`;
    this.#database = database;
  }

  /**
   * @param {{state: QueueState, domain: string | null, count: number, exclude: number[]}} wanted
   * @returns {Promise<Overview & {items: Item[]}>}
   */
  queue({ state, domain, count, exclude }) {
    const query = new URLSearchParams({ state, count: String(count) });
    if (exclude.length) query.set("exclude", exclude.join(","));
    if (domain !== null) query.set("domain", domain);
    return this.#call(`/queue?${query}`);
  }

  /** @param {number | string} id @returns {Promise<Item>} */
  item(id) {
    return this.#call(`/items/${encodeURIComponent(id)}`);
  }

  /** @param {string} text @param {string | null} domain @returns {Promise<Item>} */
  addItem(text, domain) {
    return this.#call("/items", domain === null ? { text } : { text, domain });
  }

  /** @param {{id: number, known?: Tree}[]} items @returns {Promise<Suggestions>} */
  suggestions(items) {
    return this.#call("/suggestions", { items }, PARSER_PATIENCE_MS);
  }

  /** @param {string} domain @param {string} form @returns {Promise<Verdict>} */
  check(domain, form) {
    return this.#call("/check", { domain, form });
  }

  /** @param {Operation[]} operations @returns {Promise<Result[]>} */
  async send(operations) {
    return (await this.#call("/operations", { database: this.#database, operations })).results;
  }

  /** @param {string} path @param {object} [body] */
  async #call(path, body, patience = PATIENCE_MS) {
    const post = body && {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    const response = await fetch(this.#prefix + path, { ...post, signal: AbortSignal.timeout(patience) });
    if (response.ok) return response.json();
    const reply = await response.json().catch(() => ({}));
    if (response.status >= 500 && !reply.error) throw new Error(`status ${response.status}`);
    throw new Refusal(reply.error ?? `the server refused the request with status ${response.status}`, response.status);
  }
}

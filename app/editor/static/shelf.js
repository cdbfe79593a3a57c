/**
 * JSON values in the browser's storage, under one prefix.
 * When the storage is full or forbidden they are held in memory, so that saves still reach the server.
 */
export class Shelf {
  #storage;
  #prefix;
  /** @type {Map<string, string>} */
  #overflow = new Map();

  /** @param {Storage | null} storage @param {string[]} scope */
  constructor(storage, scope) {
    this.#storage = storage;
    this.#prefix = `${["parseloom", ...scope].map(encodeURIComponent).join(":")}:`;
  }

  /** @param {string} key @returns {any} `null` when there is nothing readable. */
  get(key) {
    try {
      return JSON.parse(this.#overflow.get(key) ?? this.#storage?.getItem(this.#prefix + key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    const text = JSON.stringify(value);
    try {
      if (!this.#storage) throw new Error("no storage");
      this.#storage.setItem(this.#prefix + key, text);
      this.#overflow.delete(key);
    } catch {
      this.#overflow.set(key, text);
    }
  }

  /** @param {string} key */
  remove(key) {
    this.#overflow.delete(key);
    this.#storage?.removeItem(this.#prefix + key);
  }

  /** @param {string} start @returns {any[]} The values whose keys begin so, in the order of their keys. */
  list(start) {
    const stored = Object.keys(this.#storage ?? {})
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => key.slice(this.#prefix.length));
    return [...new Set([...stored, ...this.#overflow.keys()])]
      .filter((key) => key.startsWith(start))
      .sort()
      .map((key) => this.get(key))
      .filter((value) => value !== null);
  }
}

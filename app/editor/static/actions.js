import { button, h, key } from "./dom.js";

/** @typedef {Record<"back" | "skip" | "flag" | "outOfScope" | "add" | "help" | "save", () => void>} Handlers */

/** The buttons that every kind of project has, and their Alt keys. */
export class Actions {
  #back;
  #onItem;
  /** @type {Map<string, HTMLButtonElement>} */
  #byLetter = new Map();

  /** @param {Handlers} handlers */
  constructor({ back, skip, flag, outOfScope, add, help, save }) {
    /** @param {string} testId @param {() => void} action @param {string} name @param {string} letter */
    const make = (testId, action, name, letter) => {
      const made = button({ "data-testid": testId }, action, name, key(`Alt+${letter}`));
      this.#byLetter.set(letter, made);
      return made;
    };
    const setAside = [
      make("skip", skip, "Skip", "S"),
      make("flag", flag, "Flag", "F"),
      make("out-of-scope", outOfScope, "Out of scope", "O"),
    ];
    const saveButton = button({ class: "primary", "data-testid": "save" }, save, "Save", key("Enter"));
    const helpButton = button({ class: "plain" }, help, "Keys", key("?"));
    this.#back = make("back", back, "Back", "B");
    this.add = make("add", add, "+ Utterance", "N");
    this.#onItem = [...setAside, saveButton, this.add];
    this.footer = h("footer", {}, this.#back, ...setAside, helpButton, saveButton);
  }

  /** @param {boolean} hasItem @param {boolean} hasEarlier */
  enable(hasItem, hasEarlier) {
    for (const action of this.#onItem) action.disabled = !hasItem;
    this.#back.disabled = !hasEarlier;
  }

  /** @param {KeyboardEvent} event @returns {boolean} Whether the key was used. */
  press({ key: name, code, altKey, ctrlKey, metaKey, repeat }) {
    // With Option on a Mac, or in another script, the letter is known only by the key's place.
    const action = this.#byLetter.get(/^[a-z]$/i.test(name) ? name.toUpperCase() : code.replace("Key", ""));
    if (!action || !altKey || ctrlKey || metaKey) return false;
    if (!repeat) action.click();
    return true;
  }
}

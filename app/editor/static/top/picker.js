/** The box that labels are typed into, with the list of those that are legal for the selection. */
import { button, fill, h, key } from "../dom.js";
import { dress, tag } from "./drawing.js";
import { KIND_NAMES, optionsFor } from "./labels.js";
/** @import {Kind, Option} from "./labels.js" */

const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowUp", -1],
  ["ArrowRight", 1],
  ["ArrowDown", 1],
]);

export class Picker {
  #prompt = h("label", { class: "prompt", for: "label-input", "data-testid": "prompt" });
  #input = h("input", {
    id: "label-input",
    "data-testid": "label-input",
    role: "combobox",
    "aria-controls": "label-options",
    "aria-expanded": "true",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  #list = h("div", { id: "label-options", class: "options", role: "listbox", "aria-label": "Labels" });
  element = h("div", { class: "picker" }, h("div", { class: "asking" }, this.#input, this.#prompt), this.#list);
  /** @type {Kind[]} */
  #kinds = [];
  /** @type {Map<string, number>} */
  #uses = new Map();
  /** @type {Option[]} */
  #options = [];
  /** @type {number | null} The option that Enter picks. While there is none, the keys belong to the tree. */
  #active = null;
  #listed = "";
  #pick;

  /** @param {(label: string) => void} pick */
  constructor(pick) {
    this.#pick = pick;
    this.#input.addEventListener("input", () => {
      this.#active = this.#input.value ? 0 : null;
      this.#render();
    });
  }

  get inUse() {
    return this.#active !== null;
  }

  /** @param {string} prompt @param {Kind[]} kinds @param {Map<string, number>} uses */
  ask(prompt, kinds, uses) {
    const names = kinds.map((kind) => KIND_NAMES[kind]).join(" or ");
    this.#prompt.textContent = prompt;
    this.#input.placeholder = names && `Type ${kinds[0] === "IN" ? "an" : "a"} ${names}…`;
    this.#kinds = kinds;
    this.#uses = uses;
    this.#render();
  }

  clear() {
    this.#input.value = "";
    this.#active = null;
    this.#render();
  }

  focus() {
    this.#input.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event @returns {boolean} Whether the key was used. */
  press(event) {
    const step = STEPS.get(event.key);
    const count = this.#options.length;
    if (this.#active === null) {
      if (event.key !== " ") return false;
      this.#active = count ? 0 : null;
    } else if (event.key === "Escape") this.clear();
    else if (event.key === "Enter") this.#choose(this.#options[this.#active]);
    else if (step && count) this.#active = (this.#active + step + count) % count;
    else return false;
    this.#render();
    return true;
  }

  /** @param {Option | undefined} option */
  #choose(option) {
    if (!option) return;
    this.clear();
    this.#pick(option.label);
  }

  #render() {
    this.#options = optionsFor(this.#input.value, this.#kinds, this.#uses);
    // Replacing the buttons between a press and its release would swallow the click.
    const listed = JSON.stringify([this.#options, this.#active, this.#kinds]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const options = this.#options.map((option, index) => this.#button(option, index));
    const hint = this.inUse ? "No label here matches that." : "None yet. Type a name, and press Enter to create it.";
    fill(this.#list, ...options, !options.length && this.#kinds.length > 0 && h("span", { class: "quiet" }, hint));
    this.#input.setAttribute("aria-activedescendant", this.inUse ? `option-${this.#active}` : "");
    if (this.#active !== null) options[this.#active]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Option} option @param {number} index */
  #button(option, index) {
    const active = index === this.#active;
    const attributes = {
      id: `option-${index}`,
      class: "option",
      role: "option",
      tabindex: "-1",
      "aria-selected": String(active),
    };
    const create = option.isNew && h("span", { class: "create" }, "Create ");
    return dress(
      button(attributes, () => this.#choose(option), create, tag(option.label), active && key("Enter")),
      option.label,
    );
  }
}

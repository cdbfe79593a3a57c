import { h } from "./dom.js";
import { QUEUE_NAMES } from "./masthead.js";
/** @import {Queue} from "./queue.js" */

/** What stands in place of the editor when there is no item to show. */
export class EmptyCard {
  #title = h("h2");
  #advice = h("p", { class: "quiet" });
  #ways;

  /** @param {string} project @param {HTMLElement} form The way to go on without leaving the page. */
  constructor(project, form) {
    const link = (/** @type {string} */ page, /** @type {string} */ text) =>
      h("a", { href: `/${page}?${new URLSearchParams({ project })}` }, text);
    const links = h("p", { class: "links" }, link("train", "Train a parser"), link("data", "Import utterances"));
    this.#ways = h("div", { hidden: true }, form, links);
    this.element = h("div", { class: "card empty", "data-testid": "empty" }, this.#title, this.#advice, this.#ways);
  }

  /** @param {Queue} queue */
  render(queue) {
    [this.#title.textContent, this.#advice.textContent] = wordsFor(queue);
    const appears = this.#ways.hidden && queue.exhausted;
    this.#ways.hidden = !queue.exhausted;
    if (appears) this.#ways.querySelector("input")?.focus();
  }
}

/** @param {Queue} queue @returns {[string, string]} A title, and advice. */
function wordsFor({ overview, trouble, exhausted, state }) {
  if (!exhausted) return trouble ? ["Waiting for the server", `${trouble} Trying again…`] : ["Loading…", ""];
  if (state !== "open") {
    return [
      `Nothing more is ${QUEUE_NAMES[state].toLowerCase()}`,
      `Choose “${QUEUE_NAMES.open}” above to go on with the rest.`,
    ];
  }
  if (overview?.labelled)
    return ["Nothing left to label here", "Train a parser on your labels, or bring more utterances."];
  return ["Nothing to label yet", "Type an utterance to start, or import a file of them."];
}

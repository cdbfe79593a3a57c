/** Saves that are held up or were rejected, with the way to get the work back. */
import { button, counted, fill, h } from "./dom.js";
/** @import {Outbox, Rejection} from "./outbox.js" */

export class Alerts {
  element = h("div", { class: "alerts", role: "alert" });
  #outbox;
  #reopen;
  #shown = "";

  /** @param {Outbox} outbox @param {(rejection: Rejection) => void} reopen */
  constructor(outbox, reopen) {
    this.#outbox = outbox;
    this.#reopen = reopen;
  }

  render() {
    const { pending, rejected, trouble } = this.#outbox;
    const kept = `You can carry on: this browser keeps ${counted(pending.length, "save")} and goes on trying.`;
    const delay = pending.length > 0 && trouble !== null && `${trouble} ${kept}`;
    const shown = JSON.stringify([delay, rejected]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    fill(
      this.element,
      delay && h("div", { class: "alert" }, delay),
      ...rejected.map((rejection) => this.#alert(rejection)),
    );
  }

  /** @param {Rejection} rejection */
  #alert(rejection) {
    return h(
      "div",
      { class: "alert rejected", "data-testid": "rejected" },
      h("span", {}, h("strong", {}, `“${rejection.text}” was not saved. `), rejection.message),
      button({}, () => this.#reopen(rejection), "Reopen my version"),
      button({}, () => this.#outbox.dismiss(rejection.operation.item), "Discard it"),
    );
  }
}

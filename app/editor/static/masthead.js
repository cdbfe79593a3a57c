/** The line above the editor: which items are being labelled, how far along they are, and what is unsaved. */
import { counted, fill, h } from "./dom.js";
/** @import {Outbox} from "./outbox.js" */
/** @import {Queue} from "./queue.js" */
/** @import {QueueState} from "./types.js" */

export const QUEUE_NAMES = { open: "To label", skipped: "Skipped", flagged: "Flagged", out_of_scope: "Out of scope" };

export class Masthead {
  #domain = h("select", { "data-testid": "domain" });
  #state = h(
    "select",
    { "data-testid": "queue" },
    ...Object.entries(QUEUE_NAMES).map(([value, name]) => h("option", { value }, name)),
  );
  #progress = h("span", { class: "quiet", "data-testid": "progress" });
  #saving = h("span", { class: "saving", role: "status", "data-testid": "save-status" });
  #listed = "";

  /**
   * @param {boolean} hasDomains
   * @param {(state: QueueState, domain: string | null) => void} choose
   * @param {HTMLElement[]} buttons
   */
  constructor(hasDomains, choose, buttons) {
    const domain = hasDomains && h("label", {}, "Domain", this.#domain);
    this.element = h(
      "header",
      {},
      domain,
      h("label", {}, "Show", this.#state),
      ...buttons,
      this.#progress,
      this.#saving,
    );
    this.element.addEventListener("change", () =>
      choose(/** @type {QueueState} */ (this.#state.value), this.#domain.value || null),
    );
  }

  /** @param {Queue} queue */
  showQueue({ overview, state, domain }) {
    if (!overview) return;
    const names = [...new Set([...overview.domains.map(({ name }) => name), ...(domain === null ? [] : [domain])])];
    const listed = JSON.stringify([names, state, domain]);
    if (listed !== this.#listed) {
      this.#listed = listed;
      fill(this.#domain, ...names.map((name) => h("option", { value: name }, name)));
      this.#domain.value = domain ?? "";
      this.#domain.disabled = !names.length;
      this.#state.value = state;
    }
    const [labelled, remaining] = [overview.labelled, overview.remaining].map((count) => count.toLocaleString("en"));
    this.#progress.textContent = `${labelled} labelled · ${remaining} ${state === "open" ? "left" : QUEUE_NAMES[state].toLowerCase()}`;
  }

  /** @param {Outbox} outbox */
  showOutbox({ pending, rejected, trouble }) {
    const [state, text] = !pending.length
      ? rejected.length
        ? ["rejected", `${counted(rejected.length, "save")} rejected`]
        : ["saved", "All saved"]
      : trouble
        ? ["waiting", `${pending.length} unsaved`]
        : ["sending", "Saving…"];
    this.#saving.dataset.state = state;
    this.#saving.textContent = text;
  }
}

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
  #domainLabel = h("label", { hidden: true }, "Domain", this.#domain);
  #needsDomain;
  #listed = "";

  /**
   * @param {(state: QueueState, domain: string | null) => void} choose
   * @param {HTMLElement | false} addDomain Only a project that is labelled one domain at a time has this button.
   * @param {HTMLElement} addUtterance
   */
  constructor(choose, addDomain, addUtterance) {
    this.#needsDomain = addDomain !== false;
    const state = h("label", {}, "Show", this.#state);
    this.element = h("header", {}, this.#domainLabel, addDomain, state, addUtterance, this.#progress, this.#saving);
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
      const all = !this.#needsDomain && h("option", { value: "" }, "All");
      fill(this.#domain, all, ...names.filter(Boolean).map((name) => h("option", { value: name }, name)));
      this.#domain.value = domain ?? "";
      this.#domainLabel.hidden = names.length < (this.#needsDomain ? 1 : 2);
      this.#state.value = state;
    }
    const [labelled, remaining] = [overview.labelled, overview.remaining].map((count) => count.toLocaleString("en"));
    const rest = state === "open" ? "left" : QUEUE_NAMES[state].toLowerCase();
    this.#progress.textContent = `${labelled} labelled · ${remaining} ${rest}`;
  }

  /** @param {Outbox} outbox */
  showOutbox(outbox) {
    [this.#saving.dataset.state, this.#saving.textContent] = statusOf(outbox);
  }
}

/** @param {Outbox} outbox @returns {[string, string]} A state for the styles, and its words. */
function statusOf({ pending, rejected, trouble }) {
  if (pending.length) return trouble ? ["waiting", `${pending.length} unsaved`] : ["sending", "Saving…"];
  return rejected.length ? ["rejected", `${counted(rejected.length, "save")} rejected`] : ["saved", "All saved"];
}

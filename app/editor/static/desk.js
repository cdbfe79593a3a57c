/** The editor as a whole: it takes items from the queue to the panel, and decisions from the panel to the outbox. */
import { Alerts } from "./alerts.js";
import { Refusal, explain } from "./api.js";
import { button, fill, h, key } from "./dom.js";
import { EmptyCard } from "./empty.js";
import { entry } from "./entry.js";
import { captureKeys, keysDialog } from "./keyboard.js";
import { Masthead } from "./masthead.js";
import { applied } from "./outbox.js";
import { FormPanel } from "./overnight/panel.js";
import { remarks } from "./provenance.js";
import { Queue } from "./queue.js";
import { Sitting } from "./sitting.js";
import { TreePanel } from "./top/panel.js";
/** @import {Action, Decision, Host, Item, Panel, QueueState, Work} from "./types.js" */
/** @import {Api} from "./api.js" */
/** @import {Outbox, Rejection} from "./outbox.js" */
/** @import {Shelf} from "./shelf.js" */

/** @typedef {{project: string, kind: string, database: string, item: string | null, domain: string | null}} Page */

export class Desk {
  #page;
  #api;
  #shelf;
  #outbox;
  #queue;
  /** @type {Panel} */
  #panel;
  #masthead;
  #alerts;
  #help;
  #question = h("div");
  #remarks = h("div", { class: "remarks", "data-testid": "remarks" });
  #stage = h("div", { class: "stage" });
  #actions = {
    KeyB: button({ "data-testid": "back" }, () => this.#go(() => this.#queue.back()), "Back", key("Alt+B")),
    KeyS: button({ "data-testid": "skip" }, () => this.#decide("skip"), "Skip", key("Alt+S")),
    KeyF: button({ "data-testid": "flag" }, () => this.#askComment(), "Flag", key("Alt+F")),
    KeyO: button({ "data-testid": "out-of-scope" }, () => this.#decide("out_of_scope"), "Out of scope", key("Alt+O")),
    KeyN: button({ "data-testid": "add", title: "Alt+N" }, () => this.#ask(this.#utteranceEntry(true)), "+ Utterance"),
  };
  #save = button({ class: "primary", "data-testid": "save" }, () => this.#panel.submit(), "Save", key("Enter"));
  /** @type {Sitting | null} */
  #sitting = null;
  /** @type {EmptyCard | null} */
  #empty = null;
  #mounted = new AbortController();

  /** @param {Page} page @param {Api} api @param {Shelf} shelf @param {Outbox} outbox */
  constructor(page, api, shelf, outbox) {
    this.#page = page;
    this.#api = api;
    this.#shelf = shelf;
    this.#outbox = outbox;
    this.#queue = new Queue(api, outbox, "open", null);
    /** @type {Host} */
    const host = { api, shelf, changed: (draft) => this.#sitting?.keep(draft), save: (work) => this.#saveLabel(work) };
    this.#panel = this.#hasDomains ? new FormPanel(host) : new TreePanel(host);
    this.#help = keysDialog(this.#panel.keys);
    this.#alerts = new Alerts(outbox, (rejection) => this.#reopen(rejection));
    const { KeyB, KeyS, KeyF, KeyO, KeyN } = this.#actions;
    const addDomain = button({ "data-testid": "add-domain" }, () => this.#ask(this.#domainEntry(true)), "+ Domain");
    const choose = (/** @type {QueueState} */ state, /** @type {string | null} */ domain) =>
      this.#start(state, this.#hasDomains ? domain : this.#queue.domain, null);
    this.#masthead = new Masthead(this.#hasDomains, choose, this.#hasDomains ? [addDomain, KeyN] : [KeyN]);
    const showKeys = button({ class: "plain" }, () => this.#help.showModal(), "Keys", key("?"));
    const footer = h("footer", {}, KeyB, KeyS, KeyF, KeyO, showKeys, this.#save);
    const parts = [
      this.#masthead.element,
      this.#alerts.element,
      this.#question,
      this.#remarks,
      this.#stage,
      footer,
      this.#help,
    ];
    this.element = h("div", { class: "desk", "data-testid": "editor" }, ...parts);
  }

  /** Call once `element` is in the document. */
  async mount() {
    const { signal } = this.#mounted;
    captureKeys(
      this.element,
      { anywhere: (event) => this.#shortcut(event), onItem: (event) => this.#press(event) },
      signal,
    );
    this.element.addEventListener("pointerdown", () => this.#sitting?.tick());
    this.#outbox.addEventListener("change", () => this.#renderOutbox(), { signal });
    this.#outbox.addEventListener("drained", () => this.#queue.overview && this.#queue.refill(), { signal });
    this.#renderOutbox();
    this.#render();
    const id = this.#page.item ?? Sitting.interrupted(this.#shelf);
    const first = id === null ? null : await this.#fetch(id);
    const domain = this.#hasDomains
      ? (first?.domain ?? this.#page.domain ?? (await this.#usualDomain()))
      : this.#page.domain;
    if (!signal.aborted) this.#start("open", domain, first);
  }

  unmount() {
    this.#mounted.abort();
    this.#queue.close();
    this.#panel.close();
    this.element.remove();
  }

  get #hasDomains() {
    return this.#page.kind === "overnight";
  }

  /** @returns {Promise<string | null>} The domain that was last chosen here, or else the likeliest target. */
  async #usualDomain() {
    const last = this.#shelf.get("domain");
    const reply = await this.#api.queue({ state: "open", domain: null, count: 1, exclude: [] }).catch(() => null);
    return !reply || reply.domains.some(({ name }) => name === last) ? last : (reply.domains[0]?.name ?? null);
  }

  /** @param {number | string} id */
  async #fetch(id) {
    try {
      return this.#outbox.foresee(await this.#api.item(id));
    } catch (error) {
      const reason = error instanceof Refusal ? explain(error) : "Try again when the server is back.";
      fill(this.#question, h("p", { class: "problem", role: "alert" }, `That item could not be opened. ${reason}`));
      return null;
    }
  }

  /** @param {QueueState} state @param {string | null} domain @param {Item | null} first */
  #start(state, domain, first) {
    if (this.#hasDomains && domain !== null) this.#shelf.set("domain", domain);
    this.#empty = null;
    this.#queue.close();
    this.#queue = new Queue(this.#api, this.#outbox, state, domain);
    this.#queue.addEventListener("change", () => this.#render());
    if (first) this.#queue.visit(first);
    this.#queue.refill();
    this.#render();
  }

  /** @param {() => void} move Makes another item the current one. */
  #go(move) {
    fill(this.#question);
    forgetLinkedItem();
    move();
    this.#render();
  }

  /** @param {Work | null} work */
  #saveLabel(work) {
    if (work) this.#decide("label", work);
    else this.#pass();
  }

  /** Leave an item with the label that it has. */
  #pass() {
    const sitting = this.#sitting;
    sitting?.finish();
    if (sitting) this.#go(() => this.#queue.advance(sitting.item));
  }

  /** @param {Action} action @param {Partial<Decision>} details */
  #decide(action, details = {}) {
    if (!this.#sitting) return;
    const { item, base, seconds } = this.#sitting;
    if (action === "skip" && item.label) return this.#pass();
    const operation = this.#outbox.post({ ...details, item: item.id, action, base, seconds }, item.text);
    if (action === "label") this.#sitting.finish();
    this.#go(() => this.#queue.advance(applied(item, operation)));
  }

  /** @param {Rejection} rejection */
  async #reopen({ operation: { item: id, action, tree, form, origin = "typed", run = null } }) {
    const item = await this.#fetch(id);
    if (!item) return;
    new Sitting(this.#shelf, item).finish();
    if (action === "label") new Sitting(this.#shelf, item).keep({ tree, form, origin, run });
    this.#go(() => this.#queue.visit(item));
  }

  /** @param {HTMLElement | null} form */
  #ask(form) {
    fill(this.#question, form);
    this.#focus();
  }

  #askComment() {
    const submit = (/** @type {string} */ comment) => this.#decide("flag", { comment });
    const label = "What is wrong or unclear about this one?";
    this.#ask(
      entry({ label, action: "Flag", testId: "comment-input", optional: true, submit, cancel: () => this.#ask(null) }),
    );
  }

  /** @param {boolean} cancellable */
  #utteranceEntry(cancellable) {
    const { domain } = this.#queue;
    if (this.#hasDomains && domain === null) return this.#domainEntry(cancellable);
    const submit = async (/** @type {string} */ text) => {
      const item = this.#outbox.foresee(await this.#api.addItem(text, domain));
      this.#go(() => this.#queue.visit(item));
      this.#queue.refill();
    };
    const label = domain === null ? "New utterance" : `New utterance in ${domain}`;
    return entry({
      label,
      action: "Add",
      testId: "utterance-input",
      submit,
      cancel: cancellable ? () => this.#ask(null) : undefined,
    });
  }

  /** @param {boolean} cancellable */
  #domainEntry(cancellable) {
    const submit = (/** @type {string} */ name) => this.#go(() => this.#start("open", name, null));
    const label = "Name of the new target domain";
    return entry({
      label,
      action: "Create",
      testId: "domain-input",
      submit,
      cancel: cancellable ? () => this.#ask(null) : undefined,
    });
  }

  /** @param {KeyboardEvent} event */
  #shortcut({ key: name, code, altKey, ctrlKey, metaKey, repeat }) {
    this.#sitting?.tick();
    if (name === "Escape" && this.#question.firstChild) this.#ask(null);
    else if (!altKey || ctrlKey || metaKey || !(code in this.#actions)) return false;
    else if (!repeat) this.#actions[/** @type {"KeyB"} */ (code)].click();
    return true;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "?") this.#help.showModal();
    else if (!this.#sitting) return false;
    else if (this.#panel.press(event)) return true;
    else if (event.key !== "Enter" || event.shiftKey) {
      if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) this.#panel.focus();
      return false;
    } else if (!event.repeat) this.#panel.submit();
    return true;
  }

  #focus() {
    const input = this.#question.querySelector("input") ?? this.#stage.querySelector(".entry input");
    if (input instanceof HTMLElement) input.focus();
    else this.#panel.focus();
  }

  #renderOutbox() {
    this.#masthead.showOutbox(this.#outbox);
    this.#alerts.render();
  }

  #render() {
    const { current, overview, suggestion, hasEarlier } = this.#queue;
    this.#masthead.showQueue(this.#queue);
    if (overview) this.#panel.learn(overview);
    if (current !== (this.#sitting?.item ?? null)) this.#seat(current);
    if (suggestion) this.#panel.suggest(suggestion);
    if (!current) this.#showEmpty();
    const { KeyB, KeyS, KeyF, KeyO, KeyN } = this.#actions;
    for (const action of [KeyS, KeyF, KeyO, this.#save]) action.disabled = !current;
    KeyB.disabled = !hasEarlier;
    KeyN.disabled = !current;
  }

  /** @param {Item | null} item */
  #seat(item) {
    this.#panel.close();
    this.#sitting?.leave();
    this.#sitting = item && new Sitting(this.#shelf, item);
    const said = item ? remarks(item) : [];
    fill(this.#remarks, ...said.map(({ name, detail }) => h("span", {}, h("strong", {}, name), ` ${detail}`)));
    if (!this.#sitting) return;
    this.#empty = null;
    if (!this.#panel.element.isConnected) fill(this.#stage, this.#panel.element);
    this.#panel.open(this.#sitting.item, this.#sitting.draft);
    this.#focus();
  }

  #showEmpty() {
    const hadFocus = this.#empty?.element.matches(":focus-within");
    this.#empty ??= new EmptyCard(this.#page.project, this.#utteranceEntry(false));
    if (!this.#empty.element.isConnected) fill(this.#stage, this.#empty.element);
    this.#empty.render(this.#queue);
    if (!hadFocus) this.#focus();
  }
}

/** Take `item` out of the address once the user has moved on, so that a reload does not lead back to it. */
function forgetLinkedItem() {
  const address = new URL(location.href);
  if (!address.searchParams.has("item")) return;
  address.searchParams.delete("item");
  history.replaceState(history.state, "", address);
}

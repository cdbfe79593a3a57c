/** The editor as a whole: it takes items from the queue to the panel, and decisions from the panel to the outbox. */
import { Actions } from "./actions.js";
import { Alerts } from "./alerts.js";
import { Refusal, explain } from "./api.js";
import { firstDomain, forgetParameter } from "./arrival.js";
import { button, fill, h } from "./dom.js";
import { EmptyCard } from "./empty.js";
import { commentEntry, domainEntry, utteranceEntry } from "./entries.js";
import { captureKeys, keysDialog } from "./keyboard.js";
import { Masthead } from "./masthead.js";
import { dismissOutageDialog } from "./outage.js";
import { applied } from "./outbox.js";
import { FormPanel } from "./overnight/panel.js";
import { remarks } from "./provenance.js";
import { Queue } from "./queue.js";
import { Sitting } from "./sitting.js";
import { TreePanel } from "./top/panel.js";
/** @import {Action, Decision, Host, Item, Panel, QueueState} from "./types.js" */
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
  #actions = new Actions({
    back: () => this.#go(() => this.#queue.back()),
    skip: () => this.#decide("skip"),
    flag: () => this.#ask(commentEntry((comment) => this.#decide("flag", { comment }), this.#cancel)),
    outOfScope: () => this.#decide("out_of_scope"),
    add: () => this.#ask(this.#utteranceEntry(this.#cancel)),
    help: () => this.#help.showModal(),
    save: () => this.#panel.submit(),
  });
  #cancel = () => this.#ask(null);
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
    const host = {
      api,
      shelf,
      changed: (draft) => this.#sitting?.keep(draft),
      save: (work) => (work ? this.#decide("label", work) : this.#pass()),
    };
    this.#panel = this.#hasDomains ? new FormPanel(host) : new TreePanel(host);
    this.#help = keysDialog(this.#panel.keys);
    this.#alerts = new Alerts(outbox, (rejection) => this.#reopen(rejection));
    const askDomain = () => this.#ask(this.#domainEntry(this.#cancel));
    const addDomain = this.#hasDomains && button({ "data-testid": "add-domain" }, askDomain, "+ Domain");
    this.#masthead = new Masthead((state, domain) => this.#choose(state, domain), addDomain, this.#actions.add);
    const above = [this.#masthead.element, this.#alerts.element, this.#question, this.#remarks];
    this.element = h("div", { class: "desk" }, ...above, this.#stage, this.#actions.footer, this.#help);
  }

  /** Call once `element` is in the document. */
  async mount() {
    const { signal } = this.#mounted;
    captureKeys(this.element, this.#shortcut.bind(this), this.#press.bind(this), signal);
    dismissOutageDialog(this.element, signal);
    this.element.addEventListener("pointerdown", () => this.#sitting?.tick());
    this.#outbox.addEventListener("change", () => this.#renderOutbox(), { signal });
    this.#outbox.addEventListener("drained", () => this.#queue.overview && this.#queue.refill(), { signal });
    this.#renderOutbox();
    this.#render();
    const { item: linked, domain: asked } = this.#page;
    const id = linked ?? Sitting.interrupted(this.#shelf);
    const found = id === null ? null : await this.#fetch(id);
    const wanted = [linked === null ? asked : null, ...(this.#hasDomains ? [found?.domain ?? null] : [])];
    const domain = await firstDomain(this.#api, [...wanted, this.#shelf.get("domain")], this.#hasDomains);
    const first = linked !== null || domain === null || found?.domain === domain ? found : null;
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
    this.#empty = null;
    this.#queue.close();
    this.#queue = new Queue(this.#api, this.#outbox, state, domain);
    this.#queue.addEventListener("change", () => this.#render());
    if (first) this.#queue.visit(first);
    this.#queue.refill();
    this.#render();
  }

  /** @param {QueueState} state @param {string | null} domain */
  #choose(state, domain) {
    this.#shelf.set("domain", domain);
    forgetParameter("domain");
    this.#go(() => this.#start(state, domain, null));
  }

  /** @param {() => void} move Makes another item the current one. */
  #go(move) {
    fill(this.#question);
    forgetParameter("item");
    move();
    this.#render();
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

  /** @param {(() => void) | null} cancel */
  #utteranceEntry(cancel) {
    const { domain } = this.#queue;
    if (this.#hasDomains && domain === null) return this.#domainEntry(cancel);
    const submit = async (/** @type {string} */ text) => {
      const item = this.#outbox.foresee(await this.#api.addItem(text, domain));
      this.#go(() => this.#queue.visit(item));
      this.#queue.refill();
    };
    return utteranceEntry(domain, submit, cancel);
  }

  /** @param {(() => void) | null} cancel */
  #domainEntry(cancel) {
    return domainEntry((name) => this.#choose("open", name), cancel);
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    this.#sitting?.tick();
    if (event.key !== "Escape" || !this.#question.firstChild) return this.#actions.press(event);
    this.#cancel();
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
    this.#actions.enable(current !== null, hasEarlier);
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
    this.#empty ??= new EmptyCard(this.#page.project, this.#utteranceEntry(null));
    if (!this.#empty.element.isConnected) fill(this.#stage, this.#empty.element);
    this.#empty.render(this.#queue);
  }
}

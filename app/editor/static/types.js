/** The JSON of the HTTP API, and the contract between the desk and the panel of each kind of project. */

/**
 * What is known about a tree. `null` is unknown, which differs from absent.
 * @typedef {object} Tree
 * @property {{label: string, parent: number | null, span: [number, number] | null}[]} nodes
 * @property {(string | null)[]} word_labels
 * @property {boolean} complete
 */

/** @typedef {{tree?: Tree, form?: string}} Answer */
/** @typedef {"open" | "skipped" | "flagged" | "out_of_scope"} QueueState */
/** @typedef {"typed" | "accepted" | "edited"} Origin */
/** @typedef {"label" | "skip" | "flag" | "out_of_scope"} Action */

/**
 * @typedef {object} Item
 * @property {number} id
 * @property {string} text
 * @property {string[]} words
 * @property {string} domain
 * @property {boolean} held_out
 * @property {string} state
 * @property {string | null} comment
 * @property {(Partial<Work> & {key: string}) | null} label
 */

/**
 * @typedef {object} Overview
 * @property {number} remaining
 * @property {number} labelled
 * @property {{name: string, uses: number}[]} labels
 * @property {{name: string, labelled: number, remaining: number}[]} domains
 * @property {{text: string, form: string}[]} examples
 */

/** @typedef {Answer & {confidence: number, run: number}} Suggestion */
/** @typedef {{run: number | null, suggestions: (Omit<Suggestion, "run"> | null)[]}} Suggestions */
/** @typedef {{ok: true, form: string, english: string, answer: string | null, notes: string[]}} ValidForm */
/** @typedef {ValidForm | {ok: false, error: string}} Verdict */

/**
 * An answer, with where it came from.
 * @typedef {Answer & {origin: Origin, run: number | null}} Work
 */

/** @typedef {Work & {sheet?: import("./top/sheet.js").Sheet}} Draft An unfinished tree says more than its JSON can. */
/**
 * @typedef {Partial<Work> & {item: number, action: Action, base: string | null, seconds: number, comment?: string}}
 * Decision
 */
/** @typedef {Decision & {id: string}} Operation */
/** @typedef {{id: string, status: "saved" | "rejected", message: string | null}} Result */

/**
 * What a panel may ask of the desk.
 * @typedef {object} Host
 * @property {import("./api.js").Api} api
 * @property {import("./shelf.js").Shelf} shelf
 * @property {(draft: Draft) => void} changed
 * @property {(work: Work | null) => void} save Saves and moves on; `null` keeps the label that the item has.
 */

/**
 * The part of the editor that makes the label of one item.
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {[string, string][]} keys Each key, with what it does.
 * @property {(item: Item, draft: Draft | null) => void} open
 * @property {(suggestion: Suggestion) => void} suggest Ignored once the user has touched the item.
 * @property {(overview: Overview) => void} learn
 * @property {(event: KeyboardEvent) => boolean} press Whether the key was used.
 * @property {() => void} focus
 * @property {() => void} submit
 * @property {() => void} close Stops whatever is under way for the open item.
 */

export {};

/** Where the answer on the screen came from, as it is recorded and as it is told to the user. */
/** @import {Item, Origin} from "./types.js" */

/** @param {Origin} origin @returns {Origin} The origin of the same answer once the user has changed it. */
export function afterEdit(origin) {
  return origin === "typed" ? "typed" : "edited";
}

/** @param {Item} item @returns {boolean} Whether saving its label unchanged would do nothing, not even clear a flag. */
export function isSettled({ label, state }) {
  return label !== null && state === "open";
}

/** @param {number} confidence From 0 to 1. */
export function suggestionNote(confidence) {
  const percent = Math.round(confidence * 100);
  return `Suggested by the parser, which is ${percent}% sure. Fix what is wrong, or press Enter to accept.`;
}

/** @param {Item} item @returns {{name: string, detail: string}[]} What the user should know before labelling it. */
export function remarks({ held_out: heldOut, state, comment, label }) {
  const found = [];
  if (heldOut) {
    const detail = "It measures the parser and never trains it, so it is asked in full and with no suggestion.";
    found.push({ name: "Held out", detail });
  }
  if (label) found.push({ name: "Labelled", detail: "A change is saved as a new revision." });
  if (state === "skipped") found.push({ name: "Skipped", detail: "" });
  if (state === "flagged") found.push({ name: "Flagged", detail: comment ?? "" });
  if (state === "out_of_scope") found.push({ name: "Out of scope", detail: "" });
  return found;
}

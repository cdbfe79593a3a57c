/** What the tree editor says: its modes, its prompts and its keys. */
import { KIND_NAMES, kindOf, otherKind } from "./labels.js";
import { nodeAt } from "./nodes.js";
import { rangeOf } from "./selection.js";
/** @import {View} from "./gestures.js" */
/** @import {Kind} from "./labels.js" */
/** @import {Mode, Sheet} from "./sheet.js" */

const QUOTED_WORDS = 6;

/** @type {{mode: Mode, name: string, advice: string}[]} In the order of their keys. */
export const MODES = [
  {
    mode: "full",
    name: "Full tree",
    advice: "Drag over words, or use ← → and Shift, then pick their label. Click a label to change it.",
  },
  {
    mode: "terminal",
    name: "Terminal-only",
    advice: "Paint each word with the label directly above it. The nesting stays unknown.",
  },
  {
    mode: "nonterminal",
    name: "Nonterminal-only",
    advice: "Build the intents and slots. Which words go where stays unknown.",
  },
];

/** @type {[string, string][]} */
export const KEYS = [
  ["a–z", "Find or create a label for the selection"],
  ["Space", "Go through the labels with the arrows"],
  ["← →", "Previous or next word"],
  ["Shift+← →", "Select more words, or move a label’s end"],
  ["Alt+Shift+← →", "Move a label’s start"],
  ["↑ ↓", "Out to the label above, or into it"],
  [", .", "Previous or next label"],
  ["Ctrl+A", "Select all words"],
  ["Delete", "Delete the selected label"],
  ["[", "Wrap a label in a slot and an intent"],
  ["~", "Mark words as not sure"],
  ["=", "Let the parser fill in the rest"],
  ["1 2 3", "Full, terminal-only, nonterminal-only"],
  ["Ctrl+Z", "Undo; with Shift, redo"],
];

/**
 * @param {View} view @param {string[]} words
 * @param {Kind[][]} questions @param {string[]} answers Those given so far.
 */
export function promptFor({ sheet, selection }, words, questions, answers) {
  const kind = questions[answers.length].map((legal) => KIND_NAMES[legal]).join(" or ");
  if (answers.length) return `Step 2 of 2: which ${kind} goes inside ${answers[0]}?`;
  const step = questions.length > 1 ? "Step 1 of 2: which" : "Which";
  if (selection.on === "words") return `${step} ${kind} is “${excerpt(words.slice(...rangeOf(selection)))}”?`;
  const label = sheet.mode === "terminal" ? null : nodeAt(sheet.root, selection.path).label;
  if (selection.on === "around") return `${step} ${kind} goes around ${label}?`;
  if (selection.on === "vacancy")
    return `Add ${otherKind(kindOf(label)) === "IN" ? "an" : "a"} ${kind} inside ${label ?? "the intent"}.`;
  return label
    ? `Change ${label} to another ${kind}, or select something else.`
    : "What is the intent of the whole utterance?";
}

/** @param {Sheet} sheet @param {string[]} leftOut @returns {string} What to say when nothing has just happened. */
export function adviceFor(sheet, leftOut) {
  if (leftOut.length)
    return `This mode has no place for ${leftOut.join(", ")}. Switch back before editing to keep everything.`;
  if (sheet.mode === "full" && sheet.unsure.includes(true)) {
    return "Hatched words are unknown, so this will be saved as a partial label. “Not sure” turns that on and off.";
  }
  if (sheet.mode === "terminal" && sheet.paints.includes(null) && sheet.paints.some(Boolean)) {
    return "Hatched words are unknown. Paint them too, or save this as a partial label.";
  }
  if (sheet.mode === "full" && sheet.root.label === null) {
    return "First name the intent, which is what the speaker wants. Then mark its details as slots.";
  }
  return MODES.find(({ mode }) => mode === sheet.mode)?.advice ?? "";
}

/** @param {string[]} words */
function excerpt(words) {
  return (words.length > QUOTED_WORDS ? [...words.slice(0, 3), "…", ...words.slice(-2)] : words).join(" ");
}

/** What each gesture does to a sheet and its selection, in every mode. One that cannot be made throws `Illegal`. */
import { kindOf, otherKind } from "./labels.js";
import { Illegal, append, cover, kindsToCover, nodeAt, relabel, remove, resize, walk, wrap } from "./nodes.js";
import { initial, rangeOf, spanOf, words } from "./selection.js";
import { blank, labelsIn } from "./sheet.js";
/** @import {Kind} from "./labels.js" */
/** @import {Selection} from "./selection.js" */
/** @import {FullSheet, Paint, Sheet, TerminalSheet} from "./sheet.js" */

/** @typedef {{sheet: Sheet, selection: Selection}} View */

/** @param {View} view @returns {Kind[][]} For each label that the selection takes, outermost first, its legal kinds. */
export function questions({ sheet, selection }) {
  if (sheet.mode === "terminal") return [["IN", "SL"]];
  if (selection.on === "words") return kindsToCover(sheet.root, ...rangeOf(selection)).map((kind) => [kind]);
  const kind = kindOf(nodeAt(sheet.root, selection.path).label);
  if (selection.on === "around") return [[kind], [otherKind(kind)]];
  return [[selection.on === "node" ? kind : otherKind(kind)]];
}

/** @param {View} view @param {string[]} labels One for each of its `questions`. @returns {View} */
export function answer({ sheet, selection }, labels) {
  const [label] = labels;
  if (sheet.mode === "terminal") {
    const [start, end] = spanOf(sheet, selection);
    const painted = paint(sheet, start, end, { label, suggested: false });
    return { sheet: painted, selection: end - start === sheet.paints.length ? words(0) : selection };
  }
  if (selection.on === "words") {
    const [start, end] = rangeOf(selection);
    const { root, path } = cover(sheet.root, start, end, labels);
    const covered = { ...sheet, root };
    return {
      sheet: covered.mode === "full" ? doubt(covered, start, end, false) : covered,
      selection: { on: "node", path },
    };
  }
  const { on, path } = selection;
  if (on === "around")
    return { sheet: { ...sheet, root: wrap(sheet.root, path, labels) }, selection: { on: "node", path } };
  if (on === "vacancy") return { sheet: { ...sheet, root: append(sheet.root, path, label) }, selection };
  const named = { ...sheet, root: relabel(sheet.root, path, label) };
  if (path.length || sheet.root.label !== null) return { sheet: named, selection };
  return { sheet: named, selection: sheet.mode === "full" ? words(0) : { on: "vacancy", path } };
}

/**
 * Delete the selected node, or the labels of the selected words. Deleting the root starts afresh.
 * @param {View} view
 * @returns {View}
 */
export function erase({ sheet, selection }) {
  const [start, end] = spanOf(sheet, selection);
  if (sheet.mode === "terminal") return { sheet: paint(sheet, start, end, null), selection };
  if (selection.on !== "node") throw new Illegal("Select a label to delete: click it, or press ↑.");
  const { path } = selection;
  if (!path.length) {
    const empty = blank(sheet.mode, end);
    return { sheet: empty, selection: initial(empty) };
  }
  const rest = { ...sheet, root: remove(sheet.root, path) };
  return { sheet: rest, selection: start < end ? words(start, end - 1) : { on: "node", path: path.slice(0, -1) } };
}

/** Ask for the two labels that go around the selected node. @param {View} view @returns {View} */
export function surround({ sheet, selection }) {
  if (selection.on !== "node" || sheet.mode === "terminal" || !nodeAt(sheet.root, selection.path).label) {
    throw new Illegal("Select a label to wrap: click it, or press ↑.");
  }
  return { sheet, selection: { on: "around", path: selection.path } };
}

/**
 * @param {View} view
 * @param {"start" | "end"} edge
 * @param {number} to The gap between words that it moves to.
 * @returns {View}
 */
export function moveEdge({ sheet, selection }, edge, to) {
  if (sheet.mode !== "full" || selection.on !== "node")
    throw new Illegal("Select a label over words to move its edges.");
  const [start, end] = spanOf(sheet, selection);
  const root = resize(sheet.root, selection.path, edge === "start" ? to : start, edge === "end" ? to : end);
  return { sheet: { ...sheet, root }, selection };
}

/**
 * Mark the selected words of a full tree as unknown, or as known if they all were unknown.
 * @param {View} view
 * @returns {View}
 */
export function toggleUnsure({ sheet, selection }) {
  if (sheet.mode !== "full") throw new Illegal("Words can be marked as not sure in a full tree.");
  const [start, end] = spanOf(sheet, selection);
  return { sheet: doubt(sheet, start, end, sheet.unsure.slice(start, end).includes(false)), selection };
}

/**
 * @param {Sheet} sheet
 * @param {number} size
 * @param {boolean} heldOut
 * @returns {string | null} Why it cannot be saved yet.
 */
export function obstacle(sheet, size, heldOut) {
  if (sheet.mode === "terminal") return labelsIn(sheet).length ? null : "Label at least one word before saving.";
  if (sheet.root.label === null) return "Choose the intent of the whole utterance before saving.";
  if (sheet.mode === "nonterminal") {
    const leaves = walk(sheet.root).filter(({ node }) => !node.children.length).length;
    return leaves > size ? `These labels need at least ${leaves} words, and the utterance has ${size}.` : null;
  }
  return heldOut && sheet.unsure.includes(true)
    ? "A held-out item needs a full tree, with no words marked as not sure."
    : null;
}

/** @param {TerminalSheet} sheet @param {number} start @param {number} end @param {Paint} value */
function paint(sheet, start, end, value) {
  return { ...sheet, paints: [...sheet.paints].fill(value, start, end) };
}

/** @param {FullSheet} sheet @param {number} start @param {number} end @param {boolean} value */
function doubt(sheet, start, end, value) {
  return { ...sheet, unsure: [...sheet.unsure].fill(value, start, end) };
}

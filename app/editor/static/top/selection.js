/** What the next label applies to, and how the arrow keys move it. */
import { enclosing, nodeAt, walk } from "./nodes.js";
/** @import {Path, TreeNode} from "./nodes.js" */
/** @import {Sheet} from "./sheet.js" */

/** @typedef {{on: "words", anchor: number, focus: number}} Words Both ends are included; Shift moves the focus. */
/**
 * @typedef {{on: "node" | "around" | "vacancy", path: Path}} Place A node, the room around it, or the room for a child
 * in it.
 */
/** @typedef {Words | Place} Selection */

/** @param {number} anchor @param {number} focus @returns {Words} */
export function words(anchor, focus = anchor) {
  return { on: "words", anchor, focus };
}

/** @param {Words} selection @returns {[number, number]} A half-open range. */
export function rangeOf({ anchor, focus }) {
  return [Math.min(anchor, focus), Math.max(anchor, focus) + 1];
}

/** @param {Sheet} sheet @returns {Selection} Where work on a sheet starts. */
export function initial(sheet) {
  if (sheet.mode !== "terminal") return { on: "node", path: [] };
  return sheet.paints.some(Boolean) ? words(0) : words(0, sheet.paints.length - 1);
}

/**
 * @param {Sheet} sheet @param {Selection} selection @param {number} size
 * @param {-1 | 1} step Left or right.
 * @param {boolean} extend
 * @returns {Selection}
 */
export function sideways(sheet, selection, size, step, extend) {
  if (sheet.mode === "nonterminal") return amongPlaces(skeletonPlaces(sheet.root, []), selection, step);
  const clamp = (/** @type {number} */ at) => Math.min(Math.max(at, 0), size - 1);
  if (selection.on === "words" && extend) return words(selection.anchor, clamp(selection.focus + step));
  const [start, end] = spanOf(sheet, selection);
  if (end - start === size) return words(step > 0 ? 0 : size - 1);
  return words(clamp(step > 0 ? end : start - 1));
}

/**
 * @param {Sheet} sheet
 * @param {Selection} selection
 * @returns {Selection} The node above, or in terminal mode the run of words.
 */
export function upwards(sheet, selection) {
  if (selection.on !== "words") {
    return { on: "node", path: selection.on === "node" ? selection.path.slice(0, -1) : selection.path };
  }
  if (sheet.mode !== "terminal") return { on: "node", path: enclosing(sheet.root, ...rangeOf(selection)) };
  const { paints } = sheet;
  let [start, end] = rangeOf(selection);
  while (start > 0 && paints[start - 1]?.label === paints[start]?.label) start--;
  while (end < paints.length && paints[end]?.label === paints[end - 1]?.label) end++;
  return words(start, end - 1);
}

/**
 * @param {Sheet} sheet
 * @param {Selection} selection
 * @returns {Selection} The way into a node: a child with all its words, or those words.
 */
export function downwards(sheet, selection) {
  if (selection.on === "words") return words(rangeOf(selection)[0]);
  if (sheet.mode !== "full") return { on: "vacancy", path: selection.path };
  const { start, end, children } = nodeAt(sheet.root, selection.path);
  const index = children.findIndex((child) => child.start === start && child.end === end);
  if (index >= 0) return { on: "node", path: [...selection.path, index] };
  return start < end ? words(start, end - 1) : selection;
}

/**
 * @param {Sheet} sheet
 * @param {Selection} selection
 * @param {-1 | 1} step
 * @returns {Selection} The next or previous node.
 */
export function nextNode(sheet, selection, step) {
  if (sheet.mode === "terminal") {
    return upwards(sheet, sideways(sheet, upwards(sheet, selection), sheet.paints.length, step, false));
  }
  /** @type {Place[]} */
  const places = walk(sheet.root).map(({ path }) => ({ on: "node", path }));
  return amongPlaces(places, selection.on === "node" ? selection : upwards(sheet, selection), step);
}

/**
 * @param {Sheet} sheet
 * @param {Selection} selection
 * @returns {[number, number]} The words that are selected, or under the selected node.
 */
export function spanOf(sheet, selection) {
  if (selection.on === "words") return rangeOf(selection);
  const { start, end } = sheet.mode === "terminal" ? { start: 0, end: 0 } : nodeAt(sheet.root, selection.path);
  return [start, end];
}

/** @param {Selection | null} selection @param {Place["on"]} on @param {Path} path */
export function isAt(selection, on, path) {
  return selection?.on === on && String(selection.path) === String(path);
}

/** @param {TreeNode} node @param {Path} path @returns {Place[]} In the order in which they are drawn. */
function skeletonPlaces(node, path) {
  const inside = node.children.flatMap((child, index) => skeletonPlaces(child, [...path, index]));
  return [{ on: "node", path }, ...inside, { on: "vacancy", path }];
}

/** @param {Place[]} places @param {Selection} selection @param {-1 | 1} step */
function amongPlaces(places, selection, step) {
  const at = places.findIndex(({ on, path }) => isAt(selection, on, path));
  return places[at + step] ?? selection;
}

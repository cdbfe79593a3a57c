/** A label as the editor holds it in each mode, and its conversions to the other modes and to and from JSON. */
import { kindOf, otherKind } from "./labels.js";
import { Illegal, cover, enclosing, kindsToCover, node, nodeAt, walk } from "./nodes.js";
/** @import {Tree} from "../types.js" */
/** @import {TreeNode} from "./nodes.js" */

/** @typedef {{label: string, suggested: boolean} | null} Paint The label directly above a word; `null` is unknown. */
/** @typedef {{mode: "full", root: TreeNode, unsure: boolean[]}} FullSheet */
/** @typedef {{mode: "terminal", paints: Paint[]}} TerminalSheet */
/** @typedef {{mode: "nonterminal", root: TreeNode}} SkeletonSheet */
/** @typedef {FullSheet | TerminalSheet | SkeletonSheet} Sheet */
/** @typedef {Sheet["mode"]} Mode */

/** @param {Mode} mode @param {number} size The number of words. @returns {Sheet} */
export function blank(mode, size) {
  if (mode === "terminal") return { mode, paints: Array(size).fill(null) };
  if (mode === "nonterminal") return { mode, root: node(null, 0, 0) };
  return { mode, root: node(null, 0, size), unsure: Array(size).fill(false) };
}

/** @param {Sheet} sheet @returns {string[]} Its labels, one for each node or run of words. */
export function labelsIn(sheet) {
  const nodes = sheet.mode === "terminal" ? runsOf(sheet.paints) : walk(sheet.root).map((found) => found.node);
  return nodes.flatMap(({ label }) => label ?? []);
}

/** @param {Paint[]} paints @returns {TreeNode[]} A childless node for each stretch of words with one label. */
export function runsOf(paints) {
  /** @type {TreeNode[]} */
  const runs = [];
  paints.forEach((paint, at) => {
    const last = runs.at(-1);
    if (!paint) return;
    if (last?.end === at && last.label === paint.label && last.suggested === paint.suggested) last.end++;
    else runs.push({ ...node(paint.label, at, at + 1), suggested: paint.suggested });
  });
  return runs;
}

/** @param {Sheet} sheet @param {number} size @returns {boolean[]} For each word, whether its label is unknown. */
export function unknownWords(sheet, size) {
  if (sheet.mode === "full") return sheet.unsure;
  return paintsOf(sheet, size).map((paint) => !paint);
}

/**
 * Keep as much of a sheet as another mode can hold.
 * @param {Sheet} sheet
 * @param {Mode} mode
 * @param {number} size
 * @returns {Sheet}
 */
export function convert(sheet, mode, size) {
  if (sheet.mode === mode) return sheet;
  if (!labelsIn(sheet).length) return blank(mode, size);
  if (mode === "terminal") return { mode, paints: paintsOf(sheet, size) };
  if (mode === "nonterminal") return { mode, root: withoutSpans(asFull(sheet, size).root) };
  return asFull(sheet, size);
}

/** @param {Sheet} sheet @param {number} size @returns {Tree} */
export function toTree(sheet, size) {
  const wordLabels = paintsOf(sheet, size).map((paint) => paint?.label ?? null);
  if (sheet.mode === "terminal") return { nodes: [], word_labels: wordLabels, complete: false };
  const { root, mode } = sheet;
  const named = walk(root).filter((found) => found.node.label !== null);
  const indexOf = new Map(named.map(({ path }, index) => [String(path), index]));
  const nodes = named.map(({ node: { label, start, end }, path }) => ({
    label: String(label),
    parent: path.length ? (indexOf.get(String(path.slice(0, -1))) ?? null) : -1,
    span: mode === "full" ? /** @type {[number, number]} */ ([start, end]) : null,
  }));
  const complete = root.label !== null && (mode === "nonterminal" || !sheet.unsure.includes(true));
  return { nodes, word_labels: wordLabels, complete };
}

/** @param {Tree} tree @param {number} size @param {boolean} suggested @returns {Sheet} */
export function fromTree(tree, size, suggested = false) {
  const paints = Array.from({ length: size }, (_, at) => {
    const label = tree.word_labels?.[at];
    return label ? { label, suggested } : null;
  });
  if (!tree.nodes.length) return { mode: "terminal", paints };
  const made = tree.nodes.map(({ label, span }) => ({ ...node(label, span?.[0] ?? 0, span?.[1] ?? 0), suggested }));
  const rooted = tree.nodes[0].parent === -1;
  const placed = tree.nodes[0].span !== null;
  if (!rooted || tree.nodes.some(({ parent, span }) => parent === null || (span !== null) !== placed)) {
    return assemble(rooted ? made[0].label : null, made.slice(Number(rooted)), paints);
  }
  tree.nodes.forEach(({ parent }, index) => made[Number(parent)]?.children.push(made[index]));
  for (const { children } of made) children.sort((a, b) => a.start - b.start || a.end - b.end);
  if (!placed && tree.complete) return { mode: "nonterminal", root: made[0] };
  if (tree.complete) return { mode: "full", root: made[0], unsure: Array(size).fill(false) };
  return placed ? fitPaints(made[0], paints) : assemble(made[0].label, [], paints);
}

/**
 * What the user has said, without the parts that are still the parser's.
 * @param {Sheet} sheet
 * @param {number} size
 * @returns {Tree}
 */
export function confirmed(sheet, size) {
  const tree = toTree(sheet, size);
  if (sheet.mode === "nonterminal") return tree;
  if (sheet.mode === "terminal") {
    return { ...tree, word_labels: sheet.paints.map((paint) => (paint && !paint.suggested ? paint.label : null)) };
  }
  const named = walk(sheet.root).filter((found) => found.node.label !== null);
  const nodes = tree.nodes
    .map((known) => ({ ...known, parent: known.parent === -1 ? -1 : null }))
    .filter((_, index) => !named[index].node.suggested);
  return { nodes, word_labels: Array(size).fill(null), complete: false };
}

/**
 * The parser's completion of `known`, with the nodes that the user gave shown as theirs.
 * @param {Tree} tree
 * @param {Tree} known
 * @param {number} size
 */
export function completion(tree, known, size) {
  const sheet = asFull(fromTree(tree, size, true), size);
  for (const { node: made } of walk(sheet.root)) {
    made.suggested = !known.nodes.some(
      ({ label, span }) => label === made.label && String(span) === `${made.start},${made.end}`,
    );
  }
  return sheet;
}

/** @param {Sheet} sheet @param {number} size @returns {Paint[]} */
function paintsOf(sheet, size) {
  if (sheet.mode === "terminal") return sheet.paints;
  return Array.from({ length: size }, (_, at) => {
    if (sheet.mode === "nonterminal" || sheet.unsure[at]) return null;
    const { label, suggested } = nodeAt(sheet.root, enclosing(sheet.root, at, at + 1));
    return label === null ? null : { label, suggested };
  });
}

/** @param {Sheet} sheet @param {number} size @returns {FullSheet} */
function asFull(sheet, size) {
  if (sheet.mode === "full") return sheet;
  if (sheet.mode === "nonterminal") {
    return { mode: "full", root: { ...sheet.root, end: size, children: [] }, unsure: Array(size).fill(false) };
  }
  const intent = sheet.paints.find((paint) => paint && kindOf(paint.label) === "IN");
  return assemble(intent?.label ?? null, [], sheet.paints);
}

/** @param {string | null} intent @param {TreeNode[]} spans Nodes whose parents are unknown. @param {Paint[]} paints */
function assemble(intent, spans, paints) {
  const widestFirst = spans.toSorted((a, b) => b.end - b.start - (a.end - a.start));
  return fitPaints(widestFirst.reduce(fit, node(intent, 0, paints.length)), paints);
}

/**
 * Add a node for each run of words that the tree does not explain yet. A word that is still unexplained stays unknown.
 * @param {TreeNode} start @param {Paint[]} paints @returns {FullSheet}
 */
function fitPaints(start, paints) {
  const explains = (/** @type {TreeNode} */ root, /** @type {number} */ at) =>
    nodeAt(root, enclosing(root, at, at + 1)).label === paints[at]?.label;
  const root = runsOf(paints.map((paint, at) => (explains(start, at) ? null : paint))).reduce(fit, start);
  return { mode: "full", root, unsure: paints.map((_, at) => !explains(root, at)) };
}

/** Add a node if it can stand there without nodes that nobody gave. @param {TreeNode} root @param {TreeNode} wanted */
function fit(root, { label, start, end }) {
  try {
    if (start === end || kindsToCover(root, start, end).includes(otherKind(kindOf(label)))) return root;
    return cover(root, start, end, [String(label)]).root;
  } catch (error) {
    if (error instanceof Illegal) return root;
    throw error;
  }
}

/** @param {TreeNode} old @returns {TreeNode} */
function withoutSpans(old) {
  return { ...old, start: 0, end: 0, children: old.children.map(withoutSpans) };
}

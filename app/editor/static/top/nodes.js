/** Edits to a nested tree. Each returns a new tree that is valid if the old one was, or throws `Illegal`. */
import { kindOf, otherKind } from "./labels.js";
/** @import {Kind} from "./labels.js" */

const MAX_DEPTH = 32;
const MAX_NODES = 400;

/**
 * In a skeleton every span is empty.
 * @typedef {object} TreeNode
 * @property {string | null} label `null` only at a root whose intent is not chosen yet.
 * @property {number} start
 * @property {number} end
 * @property {TreeNode[]} children
 * @property {boolean} suggested Whether it is the parser's, and the user has not touched it.
 */

/** @typedef {number[]} Path The index of the child to take at each step down from the root. */

/** An edit that cannot be made. The message tells the user why. */
export class Illegal extends Error {}

/**
 * @param {string | null} label
 * @param {number} start
 * @param {number} end
 * @param {TreeNode[]} children
 * @returns {TreeNode}
 */
export function node(label, start, end, children = []) {
  return { label, start, end, children, suggested: false };
}

/** @param {TreeNode} root @param {Path} path */
export function nodeAt(root, path) {
  return path.reduce((parent, index) => parent.children[index], root);
}

/** @param {TreeNode} root @param {Path} path @returns {{node: TreeNode, path: Path}[]} Every node, in pre-order. */
export function walk(root, path = []) {
  return [{ node: root, path }, ...root.children.flatMap((child, index) => walk(child, [...path, index]))];
}

/**
 * @param {TreeNode} root
 * @param {number} start
 * @param {number} end
 * @returns {Path} The deepest node over these words.
 */
export function enclosing(root, start, end) {
  const index = root.children.findIndex((child) => child.start <= start && end <= child.end);
  return index < 0 ? [] : [index, ...enclosing(root.children[index], start, end)];
}

/**
 * The kinds of label that `cover` needs for these words, outermost first. Slots and intents alternate,
 * so going around existing nodes takes one of each.
 * @param {TreeNode} root @param {number} start @param {number} end
 * @returns {Kind[]}
 */
export function kindsToCover(root, start, end) {
  const parent = nodeAt(root, enclosing(root, start, end));
  const kind = otherKind(kindOf(parent.label));
  return divide(parent, start, end).inside.length ? [kind, otherKind(kind)] : [kind];
}

/**
 * Put new nodes over words.
 * @param {TreeNode} root
 * @param {number} start
 * @param {number} end
 * @param {string[]} labels
 */
export function cover(root, start, end, labels) {
  const path = enclosing(root, start, end);
  const { before, inside, after } = divide(nodeAt(root, path), start, end);
  const children = [...before, ...chain(labels, start, end, inside), ...after];
  return { root: withChildren(root, path, children), path: [...path, before.length] };
}

/**
 * Put a slot and an intent between a node and its parent.
 * @param {TreeNode} root
 * @param {Path} path
 * @param {string[]} labels
 */
export function wrap(root, path, labels) {
  return withinLimits(replace(root, path, (old) => chain(labels, old.start, old.end, [old])[0]));
}

/** Add a last child to a node of a skeleton. @param {TreeNode} root @param {Path} path @param {string} label */
export function append(root, path, label) {
  return withChildren(root, path, [...nodeAt(root, path).children, node(label, 0, 0)]);
}

/** @param {TreeNode} root @param {Path} path @param {string} label */
export function relabel(root, path, label) {
  return replace(root, path, (old) => ({ ...old, label, suggested: false }));
}

/**
 * Delete a node below the root. Its children cannot stand under its parent, which is of their own kind,
 * so they go too, and its grandchildren move up.
 * @param {TreeNode} root @param {Path} path
 */
export function remove(root, path) {
  const lifted = nodeAt(root, path).children.flatMap((child) => child.children);
  const above = path.slice(0, -1);
  return withChildren(root, above, nodeAt(root, above).children.toSpliced(path[above.length], 1, ...lifted));
}

/**
 * Give a node other words. Its ancestors grow to hold it, and its descendants and neighbours give way.
 * @param {TreeNode} root @param {Path} path @param {number} start @param {number} end
 */
export function resize(root, path, start, end) {
  if (!path.length) throw new Illegal("The main intent always covers the whole utterance.");
  if (start < root.start || end > root.end) throw new Illegal("There are no more words that way.");
  if (start >= end) throw new Illegal("A label needs at least one word.");
  /** @param {TreeNode} old @param {Path} below @returns {TreeNode} */
  const rebuild = (old, [index, ...rest]) => {
    if (index === undefined) {
      return { ...old, start, end, suggested: false, children: old.children.map((child) => clip(child, start, end)) };
    }
    const moved = rebuild(old.children[index], rest);
    const grown = { ...old, start: Math.min(old.start, moved.start), end: Math.max(old.end, moved.end) };
    const before = old.children.slice(0, index).map((child) => clip(child, grown.start, moved.start));
    const after = old.children.slice(index + 1).map((child) => clip(child, moved.end, grown.end));
    return { ...grown, children: [...before, moved, ...after] };
  };
  return rebuild(root, path);
}

/** @param {TreeNode} old @param {number} low @param {number} high @returns {TreeNode} */
function clip(old, low, high) {
  const [start, end] = [old.start, old.end].map((at) => Math.min(Math.max(at, low), high));
  if (start === end && old.start < old.end)
    throw new Illegal(`That would leave ${old.label} with no words. Delete it first.`);
  return { ...old, start, end, children: old.children.map((child) => clip(child, start, end)) };
}

/** @param {TreeNode} parent @param {number} start @param {number} end */
function divide(parent, start, end) {
  const before = parent.children.filter((child) => child.end <= start);
  const after = parent.children.filter((child) => child.start >= end);
  const inside = parent.children.filter((child) => child.end > start && child.start < end);
  const crossed = inside.find((child) => child.start < start || child.end > end);
  if (crossed) throw new Illegal(`These words cut across ${crossed.label}. Select all of it, or none of it.`);
  return { before, inside, after };
}

/** @param {string[]} labels Outermost first. @param {number} start @param {number} end @param {TreeNode[]} inside */
function chain(labels, start, end, inside) {
  return labels.reduceRight((children, label) => [node(label, start, end, children)], inside);
}

/** @param {TreeNode} root @param {Path} path @param {(old: TreeNode) => TreeNode} change @returns {TreeNode} */
function replace(root, [index, ...rest], change) {
  if (index === undefined) return change(root);
  return { ...root, children: root.children.with(index, replace(root.children[index], rest, change)) };
}

/** @param {TreeNode} root @param {Path} path @param {TreeNode[]} children */
function withChildren(root, path, children) {
  return withinLimits(replace(root, path, (old) => ({ ...old, children })));
}

/** @param {TreeNode} root */
function withinLimits(root) {
  const all = walk(root);
  if (all.length > MAX_NODES) throw new Illegal(`A tree has at most ${MAX_NODES} nodes.`);
  if (all.some(({ path }) => path.length >= MAX_DEPTH))
    throw new Illegal(`A tree is at most ${MAX_DEPTH} levels deep.`);
  return root;
}

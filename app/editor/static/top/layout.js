/** Where the words and the nested boxes of a tree go, in lines of a given width. All lengths are in pixels. */
/** @import {TreeNode} from "./nodes.js" */

export const WORD_HEIGHT = 32;
const TAG_HEIGHT = 21;
const RIM = 5;
const INSET = 4;
const FOOT = 3;
const GAP = 2;
const LINE_GAP = 12;
/** A line may end this early, as a share of its cells, to keep a node in one piece. */
const EARLIEST_BREAK = 0.55;

/** @typedef {{word: number | null, above: TreeNode[]}} Cell A word or an empty node's inside, under these nodes. */

/**
 * The part of a node's box that is on one line.
 * @typedef {object} Piece
 * @property {TreeNode} node
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {boolean} opens
 * @property {boolean} closes
 * @property {boolean} named A later piece repeats the name only above words of the node's own, which saves height.
 */

/**
 * @param {TreeNode[]} forest
 * @param {number[]} wordWidths
 * @param {(node: TreeNode) => number} tagWidth
 * @param {number} width
 * @returns {{words: {x: number, y: number}[], pieces: Piece[], height: number}} Outer pieces come before inner ones.
 */
export function layOut(forest, wordWidths, tagWidth, width) {
  const cells = cellsOf(forest, 0, wordWidths.length, []);
  /** @type {{x: number, y: number}[]} */
  const words = [];
  /** @type {Piece[]} */
  const pieces = [];
  const set = (/** @type {number} */ from, /** @type {number} */ to) =>
    setLine(cells.slice(from, to), cells[from - 1]?.above ?? [], wordWidths, tagWidth);
  let top = 0;
  for (let from = 0; from < cells.length;) {
    let to = from + 1;
    while (to < cells.length && set(from, to + 1).width <= width) to++;
    if (to < cells.length) to = shallowestBreak(cells, from, to);
    const line = set(from, to);
    const y = top + Math.max(0, ...line.boxes.map((box) => box.rise));
    for (const { word, x } of line.words) words[word] = { x, y };
    for (const { node, x, right, rise, drop, opens, named } of line.boxes) {
      const closes = !cells[to]?.above.includes(node);
      pieces.push({ node, x, y: y - rise, width: right - x, height: rise + WORD_HEIGHT + drop, opens, closes, named });
    }
    top = y + WORD_HEIGHT + Math.max(0, ...line.boxes.map((box) => box.drop)) + LINE_GAP;
    from = to;
  }
  return { words, pieces, height: top - LINE_GAP };
}

/** @param {TreeNode[]} nodes @param {number} start @param {number} end @param {TreeNode[]} above @returns {Cell[]} */
function cellsOf(nodes, start, end, above) {
  /** @type {Cell[]} */
  const cells = [];
  let at = start;
  for (const node of nodes) {
    while (at < node.start) cells.push({ word: at++, above });
    cells.push(...cellsOf(node.children, node.start, node.end, [...above, node]));
    at = node.end;
  }
  while (at < end) cells.push({ word: at++, above });
  return cells.length ? cells : [{ word: null, above }];
}

/**
 * @param {Cell[]} cells
 * @param {TreeNode[]} carried The nodes over the end of the line before.
 * @param {number[]} wordWidths
 * @param {(node: TreeNode) => number} tagWidth
 */
function setLine(cells, carried, wordWidths, tagWidth) {
  /**
   * @type {{node: TreeNode, x: number, right: number, rise: number, drop: number, opens: boolean, named: boolean}[]}
   */
  const boxes = [];
  /** @type {typeof boxes} */
  const open = [];
  /** @type {{word: number, x: number}[]} */
  const words = [];
  let x = 0;
  cells.forEach(({ word, above }, index) => {
    for (const node of above.slice(open.length)) {
      const opens = !carried.includes(node);
      const named = opens || cells.some((cell) => cell.above.at(-1) === node);
      const box = { node, x, right: x, rise: 0, drop: 0, opens, named };
      boxes.push(box);
      open.push(box);
      x += INSET;
    }
    if (word !== null) {
      words.push({ word, x });
      x += wordWidths[word];
    }
    for (const box of open.splice(sharedDepth(cells[index], cells[index + 1])).reverse()) {
      const inner = boxes.filter(({ node }) => box.node.children.includes(node));
      x = box.right = Math.max(x + INSET, box.named ? box.x + tagWidth(box.node) : 0);
      box.rise = Math.max(0, ...inner.map(({ rise }) => rise)) + (box.named ? TAG_HEIGHT : RIM);
      box.drop = Math.max(0, ...inner.map(({ drop }) => drop)) + FOOT;
    }
    x += GAP;
  });
  return { boxes, words, width: x - GAP };
}

/** @param {Cell} left @param {Cell | undefined} right @returns {number} How many nodes are over both. */
function sharedDepth(left, right) {
  return left.above.filter((node, depth) => right?.above[depth] === node).length;
}

/**
 * @param {Cell[]} cells
 * @param {number} from
 * @param {number} latest
 * @returns {number} The break that cuts the fewest nodes.
 */
function shallowestBreak(cells, from, latest) {
  const cuts = (/** @type {number} */ at) => sharedDepth(cells[at - 1], cells[at]);
  let best = latest;
  for (let at = latest - 1; at - from >= (latest - from) * EARLIEST_BREAK; at--) {
    if (cuts(at) < cuts(best)) best = at;
  }
  return best;
}

/**
 * A sheet drawn over its words. Intents are square boxes with a band, slots are round ones, and the parser's are
 * dashed.
 */
import { fill, h } from "../dom.js";
import { hueOf, kindOf } from "./labels.js";
import { layOut } from "./layout.js";
import { walk } from "./nodes.js";
import { isAt, rangeOf } from "./selection.js";
import { runsOf, unknownWords } from "./sheet.js";
/** @import {Piece} from "./layout.js" */
/** @import {Path, TreeNode} from "./nodes.js" */
/** @import {Selection} from "./selection.js" */
/** @import {Sheet} from "./sheet.js" */

/** @param {string | null} label The name of a label, as it looks everywhere. */
export function tag(label) {
  if (label === null) return h("span", { class: "tag" }, "Which intent?");
  return h("span", { class: "tag" }, h("span", { class: "prefix" }, label.slice(0, 3)), label.slice(3));
}

/**
 * Give an element the colour and shape of a label.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {string | null} label
 */
export function dress(element, label) {
  element.classList.add("label", kindOf(label) === "IN" ? "intent" : "slot");
  if (label === null) element.classList.add("unnamed");
  else element.style.setProperty("--hue", String(hueOf(label)));
  return element;
}

export class Drawing {
  #skeleton = h("div", { class: "skeleton" });
  #boxes = h("div", { class: "boxes" });
  #utterance;
  #lines;
  /** @type {HTMLElement[]} */
  #words = [];
  /** @type {Parameters<Drawing["draw"]> | null} */
  #drawn = null;
  #width = 0;

  /** @param {string} testId That of the element whose text is the utterance. */
  constructor(testId) {
    this.#utterance = h("div", { class: "utterance", "data-testid": testId });
    this.#lines = h("div", { class: "lines" }, this.#boxes, this.#utterance);
    this.element = h("div", { class: "drawing" }, this.#lines, this.#skeleton);
    new ResizeObserver(() => this.#lines.clientWidth !== this.#width && this.#redraw()).observe(this.element);
  }

  /**
   * @param {string[]} words
   * @param {Sheet} sheet
   * @param {Selection | null} selection `null` for a read-only drawing.
   */
  draw(words, sheet, selection) {
    if (words !== this.#drawn?.[0]) {
      this.#words = words.map((word, at) => h("span", { class: "word", "data-word": String(at) }, word));
      fill(this.#utterance, ...this.#words.flatMap((word) => [" ", word]).slice(1));
    }
    this.#drawn = [words, sheet, selection];
    this.highlight(selection?.on === "words" ? rangeOf(selection) : [0, 0]);
    unknownWords(sheet, words.length).forEach((unknown, at) => this.#words[at].classList.toggle("unknown", unknown));
    fill(this.#skeleton, sheet.mode === "nonterminal" && bone(sheet.root, [], selection));
    if (sheet.mode === "full") this.#place([sheet.root], walk(sheet.root), selection);
    else this.#place(sheet.mode === "terminal" ? runsOf(sheet.paints) : [], [], selection);
    // Measuring may have started the download of a font, whose letters have other widths.
    if (document.fonts.status === "loading") void document.fonts.ready.then(() => this.#redraw());
  }

  /** @param {[number, number]} range */
  highlight([start, end]) {
    this.#words.forEach((word, at) => word.classList.toggle("selected", start <= at && at < end));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {{word: number, gap: number}} The nearest to a point of the viewport.
   */
  nearest(x, y) {
    const rects = this.#words.map((word) => word.getBoundingClientRect());
    const lineFirst = 1_000;
    const distances = rects.map(
      ({ left, right, top, bottom }) => Math.max(top - y, y - bottom, 0) * lineFirst + Math.max(left - x, x - right, 0),
    );
    const word = distances.indexOf(Math.min(...distances));
    return { word, gap: word + Number(x > rects[word].left + rects[word].width / 2) };
  }

  #redraw() {
    if (this.#drawn) this.draw(...this.#drawn);
  }

  /** @param {TreeNode[]} forest @param {{node: TreeNode, path: Path}[]} paths @param {Selection | null} selection */
  #place(forest, paths, selection) {
    const tags = new Map(forest.flatMap((root) => walk(root)).map(({ node }) => [node, tag(node.label)]));
    fill(this.#boxes, ...tags.values());
    this.#width = this.#lines.clientWidth;
    const tagWidths = new Map([...tags].map(([node, element]) => [node, element.offsetWidth + 4]));
    const wordWidths = this.#words.map((word) => word.getBoundingClientRect().width);
    const { words, pieces, height } = layOut(forest, wordWidths, (node) => tagWidths.get(node) ?? 0, this.#width);
    words.forEach(({ x, y }, at) => {
      // Words stay inline, with no advance of their own, so that the utterance reads and copies as one line.
      Object.assign(this.#words[at].style, { left: `${x}px`, top: `${y}px`, marginRight: `${-wordWidths[at]}px` });
    });
    const pathOf = new Map(paths.map(({ node, path }) => [node, path]));
    fill(this.#boxes, ...pieces.map((piece) => box(piece, pathOf.get(piece.node), selection)));
    this.#lines.style.height = `${height}px`;
  }
}

/**
 * @param {Piece} piece
 * @param {Path | undefined} path A run of painted words has none.
 * @param {Selection | null} selection
 */
function box({ node, x, y, width, height, opens, closes, named }, path, selection) {
  const element = nodeElement(node, path, selection);
  element.classList.add("box");
  if (!named) element.replaceChildren();
  element.classList.toggle("continued", !opens);
  element.classList.toggle("continues", !closes);
  element.dataset.span = `${node.start},${node.end}`;
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  if (path?.length && isAt(selection, "node", path)) {
    const handle = (/** @type {string} */ edge) =>
      h("span", { class: "edge", "data-edge": edge, title: "Drag to move" });
    element.append(...(opens ? [handle("start")] : []), ...(closes ? [handle("end")] : []));
  }
  return element;
}

/** @param {TreeNode} node @param {Path} path @param {Selection | null} selection @returns {HTMLElement} */
function bone(node, path, selection) {
  const element = nodeElement(node, path, selection);
  const vacancy =
    selection &&
    h(
      "span",
      {
        class: isAt(selection, "vacancy", path) ? "vacancy selected" : "vacancy",
        "data-vacancy": JSON.stringify(path),
      },
      kindOf(node.label) === "IN" ? "+ slot" : "+ intent",
    );
  const children = node.children.map((child, index) => bone(child, [...path, index], selection));
  element.append(h("div", { class: "inside" }, ...children, vacancy));
  return element;
}

/** @param {TreeNode} node @param {Path | undefined} path @param {Selection | null} selection */
function nodeElement({ label, suggested }, path, selection) {
  const attributes = {
    "data-testid": "node",
    "data-label": label ?? false,
    "data-path": path ? JSON.stringify(path) : false,
  };
  const element = dress(h("div", attributes, h("div", { class: "band" }, tag(label))), label);
  element.classList.toggle("suggested", suggested);
  element.classList.toggle("selected", !!path && (isAt(selection, "node", path) || isAt(selection, "around", path)));
  return element;
}

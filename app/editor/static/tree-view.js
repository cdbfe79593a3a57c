/** The entry point of the read-only drawing of a tree. */
import { Drawing } from "./top/drawing.js";
import { fromTree } from "./top/sheet.js";

/** @type {WeakMap<Node, Drawing>} */
const drawings = new WeakMap();

/**
 * @param {{data: {words: string[], tree: import("./types.js").Tree}, parentElement: HTMLElement | ShadowRoot}}
 * component
 */
export default function mount({ data: { words, tree }, parentElement }) {
  const drawing = drawings.get(parentElement) ?? new Drawing("tree-view");
  drawings.set(parentElement, drawing);
  parentElement.append(drawing.element);
  drawing.draw(words, fromTree(tree, words.length), null);
}

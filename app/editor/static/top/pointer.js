/** Mouse, pen and touch on a drawing: selecting words and nodes, and dragging the edge of a node. */
import { moveEdge } from "./gestures.js";
import { spanOf, words } from "./selection.js";
/** @import {Drawing} from "./drawing.js" */
/** @import {View} from "./gestures.js" */
/** @import {Selection} from "./selection.js" */

/**
 * @param {Drawing} drawing
 * @param {() => View} currentView
 * @param {(gesture: (view: View) => View) => void} perform
 */
export function followPointer(drawing, currentView, perform) {
  const { element } = drawing;
  const select = (/** @type {Selection} */ selection) => perform(({ sheet }) => ({ sheet, selection }));
  const nearest = (/** @type {PointerEvent} */ event) => drawing.nearest(event.clientX, event.clientY);
  /** @type {{move: (event: PointerEvent) => void, drop?: (event: PointerEvent) => void} | null} */
  let drag = null;

  /** @param {"start" | "end"} edge */
  function dragEdge(edge) {
    const { sheet, selection } = currentView();
    const [start, end] = spanOf(sheet, selection);
    // The boxes stay put until the drop, or the words would move under the pointer.
    drag = {
      move: (event) => drawing.highlight(edge === "start" ? [nearest(event).gap, end] : [start, nearest(event).gap]),
      drop: (event) => perform((view) => moveEdge(view, edge, nearest(event).gap)),
    };
  }

  /** @param {number} word @param {boolean} extend */
  function dragWords(word, extend) {
    const { selection } = currentView();
    const anchor = extend && selection.on === "words" ? selection.anchor : word;
    select(words(anchor, word));
    drag = { move: (event) => select(words(anchor, nearest(event).word)) };
  }

  element.addEventListener("mousedown", (event) => event.preventDefault());
  element.addEventListener("pointerdown", (event) => {
    const hit = /** @type {Element} */ (event.target).closest("[data-edge], [data-word], [data-vacancy], .label");
    if (event.button !== 0 || !(hit instanceof HTMLElement)) return;
    const { edge, word, vacancy, path, span } = hit.dataset;
    if (edge === "start" || edge === "end") dragEdge(edge);
    else if (vacancy) select({ on: "vacancy", path: JSON.parse(vacancy) });
    else if (path) select({ on: "node", path: JSON.parse(path) });
    else if (span) {
      const [start, end] = span.split(",").map(Number);
      select(words(start, end - 1));
    } else if (currentView().sheet.mode !== "nonterminal") dragWords(Number(word), event.shiftKey);
    if (drag) element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => drag?.move(event));
  element.addEventListener("pointerup", (event) => drag?.drop?.(event));
  element.addEventListener("lostpointercapture", () => (drag = null));
}

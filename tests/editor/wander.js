/** Seeded random walks through the editor's gestures, for the property tests. */
import { Editing } from "../../app/editor/static/top/editing.js";
import { answer, erase, moveEdge, questions, surround, toggleUnsure } from "../../app/editor/static/top/gestures.js";
import { Illegal } from "../../app/editor/static/top/nodes.js";
import { downwards, nextNode, sideways, upwards, words } from "../../app/editor/static/top/selection.js";
import { blank, fromTree } from "../../app/editor/static/top/sheet.js";

const MODES = ["full", "full", "full", "terminal", "nonterminal"];

/** An imported tree with a chain and with empty nodes, which no gesture makes. */
export const IMPORTED = {
  nodes: [
    { label: "IN:A", parent: -1, span: [0, 6] },
    { label: "SL:A", parent: 0, span: [0, 0] },
    { label: "SL:B", parent: 0, span: [1, 4] },
    { label: "IN:B", parent: 2, span: [1, 4] },
    { label: "SL:C", parent: 3, span: [2, 3] },
    { label: "SL:A", parent: 3, span: [4, 4] },
  ],
  word_labels: ["IN:A", "IN:B", "SL:C", "IN:B", "IN:A", "IN:A"],
  complete: true,
};

/** Returns a function that draws a whole number below its argument. */
export function seeded(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** Yields the same `Editing`, with its number of words, after each random gesture. */
export function* wander(seed, steps) {
  const draw = seeded(seed * 7919);
  const pick = (choices) => choices[draw(choices.length)];
  const size = seed % 3 ? 1 + draw(12) : IMPORTED.word_labels.length;
  const editing = new Editing(seed % 3 ? blank("full", size) : fromTree(IMPORTED, size), "full", size, "typed", null);
  const select = (choose) => (view) => ({ sheet: view.sheet, selection: choose(view.sheet, view.selection) });
  const label = (view) =>
    answer(
      view,
      questions(view).map((kinds) => `${pick(kinds)}:${pick(["A", "B", "C"])}`),
    );
  const gestures = [
    ...Array(5).fill(label),
    ...Array(3).fill(
      select((sheet, selection) => (sheet.mode === "nonterminal" ? selection : words(draw(size), draw(size)))),
    ),
    select((sheet, selection) => sideways(sheet, selection, size, pick([-1, 1]), pick([true, false]))),
    select((sheet, selection) => nextNode(sheet, selection, pick([-1, 1]))),
    select(upwards),
    select(downwards),
    ...Array(2).fill((view) => moveEdge(view, pick(["start", "end"]), draw(size + 3) - 1)),
    (view) => label(surround(view)),
    erase,
    toggleUnsure,
  ];
  for (let step = 0; step < steps; step++) {
    try {
      if (draw(10)) editing.apply(pick(gestures)(editing.view));
      else pick([() => editing.undo(), () => editing.redo(), () => editing.switchTo(pick(MODES))])();
    } catch (error) {
      if (!(error instanceof Illegal)) throw error;
    }
    yield { editing, size };
  }
}

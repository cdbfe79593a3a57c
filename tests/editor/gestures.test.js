import assert from "node:assert/strict";
import { test } from "node:test";
import { Editing } from "../../app/editor/static/top/editing.js";
import {
  answer,
  erase,
  moveEdge,
  obstacle,
  questions,
  surround,
  toggleUnsure,
} from "../../app/editor/static/top/gestures.js";
import { Illegal } from "../../app/editor/static/top/nodes.js";
import { words } from "../../app/editor/static/top/selection.js";
import { blank, completion, confirmed, fromTree, toTree } from "../../app/editor/static/top/sheet.js";
import { IMPORTED, wander } from "./wander.js";

const at = (sheet, selection) => ({ sheet, selection });
const onNode = (...path) => ({ on: "node", path });
const spans = (sheet) => toTree(sheet, 6).nodes.map(({ label, span }) => `${label} ${span}`);
const imported = (suggested = false) => fromTree(IMPORTED, 6, suggested);

function assertValid({ nodes, word_labels: wordLabels }, size) {
  assert.equal(wordLabels.length, size);
  nodes.forEach(({ label, parent, span }, index) => {
    if (index === 0) {
      assert.deepEqual([parent, label.slice(0, 3), span ?? [0, size]], [-1, "IN:", [0, size]]);
      return;
    }
    assert.ok(0 <= parent && parent < index);
    assert.notEqual(label.slice(0, 3), nodes[parent].label.slice(0, 3));
    if (!span) return;
    const sister = nodes.slice(0, index).findLast((node) => node.parent === parent);
    assert.ok(
      (sister?.span[1] ?? nodes[parent].span[0]) <= span[0] && span[0] <= span[1] && span[1] <= nodes[parent].span[1],
    );
  });
  wordLabels.forEach((label, word) => {
    const above = nodes.findLast(({ span }) => span && span[0] <= word && word < span[1]);
    if (label && above) assert.equal(label, above.label);
  });
}

test("no sequence of edits makes an invalid tree, and each survives JSON", () => {
  const seen = { full: 0, terminal: 0, nonterminal: 0, nested: 0 };
  for (let seed = 1; seed <= 200; seed++) {
    for (const { editing, size } of wander(seed, 80)) {
      const { sheet } = editing.view;
      if (obstacle(sheet, size, false)) continue;
      const { tree } = editing.work;
      assertValid(tree, size);
      assert.deepEqual(toTree(fromTree(tree, size), size), tree, `seed ${seed}`);
      seen[sheet.mode]++;
      seen.nested += tree.nodes.length > 5;
    }
  }
  assert.ok(Math.min(...Object.values(seen)) > 200, JSON.stringify(seen));
});

test("undoing every step gives back the first sheet, and redoing them the last", () => {
  for (let seed = 3; seed <= 90; seed += 3) {
    const { editing } = [...wander(seed, 60)].at(-1);
    while (editing.canRedo) editing.redo();
    const last = editing.work;
    while (editing.canUndo) editing.undo();
    assert.deepEqual(editing.view.source, imported());
    while (editing.canRedo) editing.redo();
    assert.deepEqual(editing.work, last);
  }
});

test("words that cut across a node take no label", () => {
  assert.throws(() => questions(at(imported(), words(3, 4))), /cut across SL:B/);
});

test("going around nodes takes a slot and an intent, and deleting the slot undoes it", () => {
  const view = at(imported(), words(1, 4));
  assert.deepEqual(questions(view), [["SL"], ["IN"]]);
  const wrapped = answer(view, ["SL:X", "IN:Y"]);
  assert.deepEqual(spans(wrapped.sheet).slice(2, 5), ["SL:X 1,5", "IN:Y 1,5", "SL:B 1,4"]);
  assert.deepEqual(erase(wrapped).sheet, imported());
});

test("a chain grows and shrinks together, and empty nodes survive", () => {
  const grown = moveEdge(at(imported(), onNode(1, 0)), "end", 6).sheet;
  assert.deepEqual(spans(grown), ["IN:A 0,6", "SL:A 0,0", "SL:B 1,6", "IN:B 1,6", "SL:C 2,3", "SL:A 4,4"]);
  const shrunk = moveEdge(at(imported(), onNode(1)), "end", 3).sheet;
  assert.deepEqual(spans(shrunk).slice(2), ["SL:B 1,3", "IN:B 1,3", "SL:C 2,3", "SL:A 3,3"]);
  assert.throws(() => moveEdge(at(imported(), onNode(1)), "end", 2), /SL:C with no words/);
});

test("a tree stops at 32 levels", () => {
  let view = answer(at(blank("full", 1), onNode()), ["IN:A"]);
  view = answer(view, ["SL:A"]);
  for (let depth = 2; depth < 32; depth += 2) view = answer(surround(view), ["SL:A", "IN:A"]);
  assert.equal(toTree(view.sheet, 1).nodes.length, 32);
  assert.throws(() => answer(at(view.sheet, words(0)), ["IN:A"]), Illegal);
});

test("looking at other modes loses nothing, and says what an edit there would drop", () => {
  const editing = new Editing(imported(), "nonterminal", 6, "typed", null);
  assert.deepEqual(
    editing.work.tree.nodes,
    IMPORTED.nodes.map((node) => ({ ...node, span: null })),
  );
  editing.switchTo("terminal");
  assert.deepEqual(editing.work.tree, { nodes: [], word_labels: IMPORTED.word_labels, complete: false });
  assert.deepEqual(editing.leftOut, ["SL:A", "SL:B"]);
  editing.switchTo("full");
  assert.deepEqual(editing.work.tree, IMPORTED);
});

test("a word that was unknown stays unknown in a full tree", () => {
  const painted = { nodes: [], word_labels: ["IN:A", "SL:B", "SL:B", null, "IN:C", "IN:A"], complete: false };
  const { view, work } = new Editing(fromTree(painted, 6), "full", 6, "typed", null);
  assert.deepEqual(spans(view.sheet), ["IN:A 0,6", "SL:B 1,3"]);
  assert.deepEqual([work.tree.word_labels, work.tree.complete], [["IN:A", "SL:B", "SL:B", null, null, "IN:A"], false]);
  assert.match(obstacle(view.sheet, 6, true), /held-out/);
  assert.ok(toTree(toggleUnsure(at(view.sheet, words(3, 4))).sheet, 6).complete);
});

test("a suggestion counts as accepted only while it is unchanged", () => {
  const editing = new Editing(imported(true), "full", 6, "accepted", 7);
  editing.apply(answer(editing.view, ["IN:A"]));
  assert.equal(editing.work.origin, "accepted");
  editing.apply(answer(editing.view, ["IN:Z"]));
  assert.deepEqual([editing.work.origin, editing.work.run], ["edited", 7]);
  editing.undo();
  assert.equal(editing.work.origin, "accepted");
});

test("the parser is told only what the user gave, and its additions stay marked as its own", () => {
  const known = confirmed(answer(at(imported(true), onNode(1)), ["SL:B"]).sheet, 6);
  assert.deepEqual(known.nodes, [{ label: "SL:B", parent: null, span: [1, 4] }]);
  assert.deepEqual(confirmed(completion(IMPORTED, known, 6), 6), known);
});

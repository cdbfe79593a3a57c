import assert from "node:assert/strict";
import { test } from "node:test";
import { optionsFor } from "../../app/editor/static/top/labels.js";

const USES = new Map([
  ["SL:DATE_TIME", 9],
  ["SL:DUE_DATE", 20],
  ["SL:DATE", 1],
  ["IN:GET_TRAVEL_TIME", 5],
  ["SL:odd-name", 2],
]);
const offered = (typed, kinds) =>
  optionsFor(typed, kinds, USES).map(({ label, isNew }) => (isNew ? `+${label}` : label));

test("only legal labels are offered, the most used first", () => {
  assert.deepEqual(offered("", ["SL"]), ["SL:DUE_DATE", "SL:DATE_TIME", "SL:odd-name", "SL:DATE"]);
  assert.deepEqual(offered("in:date", ["SL"]), []);
});

test("a whole name beats a beginning, which beats a later part", () => {
  assert.deepEqual(offered("date", ["SL"]), ["SL:DATE", "SL:DATE_TIME", "SL:DUE_DATE"]);
  assert.deepEqual(offered("odd name", ["SL"]), ["SL:odd-name"]);
});

test("initials find a label", () => {
  assert.deepEqual(offered("gtt", ["IN"]), ["IN:GET_TRAVEL_TIME", "+IN:GTT"]);
});

test("a new name is made legal", () => {
  assert.deepEqual(offered(" größe [of] room\\", ["IN", "SL"]), ["+IN:GRÖSSE_OF_ROOM", "+SL:GRÖSSE_OF_ROOM"]);
  assert.deepEqual(offered("sl:room", ["IN", "SL"]), ["+SL:ROOM"]);
  assert.deepEqual(offered("x".repeat(98), ["SL"]), []);
});

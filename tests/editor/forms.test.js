import assert from "node:assert/strict";
import { test } from "node:test";
import { TEMPLATES, expand, flatten, indent, namesIn, nextHole } from "../../app/editor/static/overnight/forms.js";

const BOOKS = "( call SW.getProperty ( call SW.singleton en.book ) ( string !type ) )";
const FORM = `( call SW.listValue ( call SW.filter ${BOOKS} ( string year ) ( string = ) ( date 1999 -1 -1 ) ) )`;

test("laying out a form changes only its white space", () => {
  for (const form of [FORM, `( ( lambda s ${FORM} ) ${BOOKS} )`, ...TEMPLATES.map(({ text }) => text)]) {
    assert.equal(flatten(indent(form)), form);
    assert.ok(
      indent(form)
        .split("\n")
        .every((line) => line.length < 96),
    );
  }
});

test("text with unmatched brackets is left as it was typed", () => {
  for (const text of ["", "( call  x", ") (", "a  b"]) assert.equal(indent(text), text);
});

test("a template starts a form, fills a blank, or goes around the selection", () => {
  const count = "( call .size ‹things› )";
  const started = expand(count, "", 0, 0);
  assert.equal(started, `( call SW.listValue ${count} )`);
  assert.equal(expand(count, started, ...nextHole(started, 0)), `( call SW.listValue ( call .size ${count} ) )`);
  assert.equal(expand(count, "( f en.book )", 4, 11), "( f ( call .size en.book ) )");
});

test("the names of a form leave out its operators and comparators", () => {
  assert.deepEqual(namesIn([FORM, FORM]), ["year", "en.book", "( date 1999 -1 -1 )"]);
});

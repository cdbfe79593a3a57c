import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Refusal } from "../../app/editor/static/api.js";
import { Outbox } from "../../app/editor/static/outbox.js";
import { Shelf } from "../../app/editor/static/shelf.js";

const post = (outbox, item) =>
  outbox.post({ item, action: "label", base: null, seconds: 1, form: "f" }, `text ${item}`);
const saved = (operations) => operations.map(({ id }) => ({ id, status: "saved" }));
const settled = () => new Promise(setImmediate);

/** Like `localStorage`, whose own keys are those of its values. */
function storage() {
  return Object.create({
    getItem(key) {
      return this[key] ?? null;
    },
    setItem(key, value) {
      this[key] = value;
    },
    removeItem(key) {
      delete this[key];
    },
  });
}

test("saves leave in order, one batch of at most 200 at a time", async () => {
  const batches = [];
  const outbox = new Outbox(new Shelf(storage(), []), async (operations) => {
    batches.push(operations.map(({ item }) => item));
    return saved(operations);
  });
  const items = Array.from({ length: 250 }, (_, item) => item);
  for (const item of items) post(outbox, item);
  await once(outbox, "drained");
  assert.deepEqual(
    batches.map((batch) => batch.length),
    [1, 200, 49],
  );
  assert.deepEqual(batches.flat(), items);
});

test("an unacknowledged save is sent again with the same id, and only to its own database", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const kept = storage();
  const ids = [];
  const outbox = new Outbox(new Shelf(kept, ["one"]), async (operations) => {
    if (ids.push(operations[0].id) < 2) throw new TypeError("no connection");
    return saved(operations);
  });
  const { id } = post(outbox, 1);
  await settled();
  assert.match(outbox.trouble, /does not answer/);
  assert.equal(new Outbox(new Shelf(kept, ["one"]), saved).foresee({ id: 1 }).label.key, id);
  assert.deepEqual(new Outbox(new Shelf(kept, ["two"]), saved).pending, []);
  context.mock.timers.tick(1000);
  await once(outbox, "drained");
  assert.deepEqual([ids, Object.keys(kept), outbox.trouble], [[id, id], [], null]);
});

test("a bad save is set aside alone, until its item is saved again", async () => {
  const outbox = new Outbox(new Shelf(storage(), []), async (operations) => {
    if (operations.some(({ item }) => item === 2)) throw new Refusal("malformed", 400);
    return operations.map(({ id, item }) => ({ id, status: item === 3 ? "rejected" : "saved", message: "too late" }));
  });
  for (const item of [1, 2, 3, 4]) post(outbox, item);
  await once(outbox, "drained");
  assert.deepEqual(
    outbox.rejected.map(({ text, message }) => [text, message]),
    [
      ["text 2", "Malformed."],
      ["text 3", "Too late."],
    ],
  );
  post(outbox, 3);
  assert.deepEqual(
    outbox.rejected.map(({ text }) => text),
    ["text 2"],
  );
});

test("saves get through when the browser's storage is full", async () => {
  const full = storage();
  Object.getPrototypeOf(full).setItem = () => assert.fail("quota");
  const sent = [];
  const outbox = new Outbox(new Shelf(full, []), async (operations) => (sent.push(...operations), saved(operations)));
  const operation = post(outbox, 1);
  await once(outbox, "drained");
  assert.deepEqual(sent, [operation]);
});

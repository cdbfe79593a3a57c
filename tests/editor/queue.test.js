import assert from "node:assert/strict";
import { test } from "node:test";
import { Queue } from "../../app/editor/static/queue.js";

const settled = () => new Promise(setImmediate);

/** A queue over a server whose items never leave their state. */
async function queueOf(size, state) {
  const items = Array.from({ length: size }, (_, id) => ({ id, state, label: null, held_out: id === 1 }));
  const api = {
    run: 1,
    queue: async ({ count, exclude }) => ({ items: items.filter(({ id }) => !exclude.includes(id)).slice(0, count) }),
    suggestions: async (asked) => ({ run: api.run, suggestions: asked.map(({ id }) => ({ form: `form ${id}` })) }),
  };
  const queue = new Queue(api, { pending: [] }, state, null);
  queue.refill();
  await settled();
  return { queue, api };
}

test("skipping through skipped items shows each once", async () => {
  const { queue } = await queueOf(45, "skipped");
  const shown = [];
  while (queue.current) {
    shown.push(queue.current.id);
    queue.advance(queue.current);
    await settled();
  }
  assert.deepEqual([shown, queue.exhausted], [[...Array(45).keys()], true]);
});

test("going back and on again keeps the order", async () => {
  const { queue } = await queueOf(3, "open");
  queue.advance(queue.current);
  queue.back();
  assert.deepEqual([queue.current.id, queue.hasEarlier], [0, false]);
  queue.advance(queue.current);
  assert.equal(queue.current.id, 1);
});

test("a new run replaces the suggestions ahead, and a held-out item gets none", async () => {
  const { queue, api } = await queueOf(5, "open");
  assert.deepEqual(queue.suggestion, { form: "form 0", run: 1 });
  queue.advance(queue.current);
  await settled();
  assert.equal(queue.suggestion, null);
  api.run = 2;
  queue.refill();
  await settled();
  queue.advance(queue.current);
  assert.deepEqual(queue.suggestion, { form: "form 2", run: 2 });
});

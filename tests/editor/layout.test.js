import assert from "node:assert/strict";
import { test } from "node:test";
import { WORD_HEIGHT, layOut } from "../../app/editor/static/top/layout.js";
import { walk } from "../../app/editor/static/top/nodes.js";
import { seeded, wander } from "./wander.js";

const TAG = 90;
const WIDTH = 420;
const holds = (a, b) => a.x <= b.x && b.x + b.width <= a.x + a.width && a.y <= b.y && b.y + b.height <= a.y + a.height;
const apart = (a, b) => a.x + a.width <= b.x || b.x + b.width <= a.x || a.y + a.height <= b.y || b.y + b.height <= a.y;

test("each word is inside the boxes of the nodes above it and clear of all others", () => {
  let wrapped = 0;
  for (let seed = 1; seed <= 300; seed++) {
    const { editing, size } = [...wander(seed, 50)].at(-1);
    editing.switchTo("full");
    const { root } = editing.view.sheet;
    const draw = seeded(seed);
    const widths = Array.from({ length: size }, () => 15 + draw(90));
    const { words, pieces, height } = layOut([root], widths, () => TAG, WIDTH);
    const rects = words.map((corner, at) => ({ ...corner, width: widths[at], height: WORD_HEIGHT }));
    for (const { node } of walk(root)) {
      const own = pieces.filter((piece) => piece.node === node);
      assert.deepEqual([own.filter(({ opens }) => opens).length, own.filter(({ closes }) => closes).length], [1, 1]);
      rects.forEach((rect, at) => {
        const under = node.start <= at && at < node.end;
        assert.ok(
          under ? own.some((piece) => holds(piece, rect)) : own.every((piece) => apart(piece, rect)),
          `seed ${seed}`,
        );
      });
    }
    assert.ok(
      pieces.every(
        (piece) => (piece.width >= TAG || !piece.named) && holds({ x: 0, y: 0, width: WIDTH, height }, piece),
      ),
    );
    assert.ok(rects.every((rect, at) => rects.slice(0, at).every((earlier) => apart(earlier, rect))));
    wrapped += words[0].y !== words.at(-1).y;
  }
  assert.ok(wrapped > 50);
});

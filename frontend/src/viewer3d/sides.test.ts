import { expect, test } from "vitest";

import { withTallSides } from "./sides";

// Two upright lines of five vertices each: the even numbers at x = 0, and the odd ones at x = 1.
const places = Float32Array.from([0, 1, 2, 3, 4].flatMap((height) => [0, height, 0, 1, height, 0]));
const side = (low: number, high: number) => [2 * low, 2 * high, 2 * high + 1, 2 * low, 2 * high + 1, 2 * low + 1];

test("bands that stand on one another are joined, and the gap of a window stays", () => {
  const faces = Uint32Array.from([...side(0, 1), ...side(1, 2), ...side(3, 4)]);
  expect([...withTallSides({ places, faces }).faces]).toEqual([...side(0, 2), ...side(3, 4)]);
});

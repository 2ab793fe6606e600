import { expect, test } from "vitest";

import type { Point } from "../plan/geometry/vectors";
import { twoRooms } from "../plan/testing";
import { snapPoint, snapSlide } from "./snapping";

const snapping = { floor: twoRooms(), reach: 10, units: "metric" as const };

test.each<[string, Point, Point | undefined, Point]>([
  ["a corner", [307, 392], undefined, [300, 400]],
  ["a wall", [151, 9], undefined, [150, 0]],
  ["a line with a corner", [794, 611], undefined, [800, 610]],
  ["a right angle", [1103, 527], [1001, 522], [1101, 522]],
  ["a diagonal where it meets a wall", [504, 396], [400, 300], [500, 400]],
  ["the grid", [1012, 623], undefined, [1010, 625]],
])("a point snaps to %s", (_, point, from, expected) => {
  expect(snapPoint(snapping, point, { from }).point).toEqual(expected.map((value) => expect.closeTo(value)));
});

test("with no reach, nothing snaps", () => {
  expect(snapPoint({ ...snapping, reach: 0 }, [301, 399]).point).toEqual([301, 399]);
});

test("a sliding wall lines up with corners, but is not held by its own line", () => {
  expect([496, 6].map((wanted) => snapSlide(snapping, [300, 200], [1, 0], wanted).amount)).toEqual([500, 5]);
});

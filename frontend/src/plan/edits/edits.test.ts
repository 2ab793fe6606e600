import { expect, test } from "vitest";

import type { Floor } from "../../api/types";
import { blankFloor, changed } from "../document";
import { roomAt } from "../geometry/faces";
import { jambsOf } from "../geometry/fittings";
import { graphOf } from "../geometry/graph";
import { sidesOf } from "../geometry/polygons";
import { distance, type Point } from "../geometry/vectors";
import { stationAt } from "../geometry/walls";
import { areasOf, drawBox, faultsOf, twoRooms, wallAt } from "../testing";
import { turnFloor } from "./floors";
import { sideResizer } from "./lengths";
import { mergeRooms } from "./rooms";
import { rescale, withEvidence, withSharedScale, withTotalArea } from "./scale";
import { copyElements, moveElements, pasteElements } from "./selections";
import { drawWalls, joinAt, splitWall } from "./walls";

const named = (floor: Floor, at: Point, name: string) =>
  changed(floor, "rooms", [roomAt(floor, at)!.room.id], { name });

/** Where its hinge is, and the way that it opens. */
function hanging(floor: Floor) {
  const door = floor.openings[0]!;
  const shape = graphOf(floor).walls.get(door.wall)!;
  const opens = Math.sign(stationAt(shape, 0).direction[0]) * (door.swing === "left" ? -1 : 1);
  return [...jambsOf(door, shape)[door.hinge === "start" ? 0 : 1].map(Math.round), opens];
}

test("crossing walls join", () => {
  const floor = drawWalls(twoRooms(), [
    [-50, 200],
    [850, 200],
  ]);
  expect(areasOf(floor)).toEqual([288 * 188, 288 * 188, 488 * 188, 488 * 188]);
  expect(faultsOf(floor)).toEqual([]);
});

test("a room keeps its name when its wall is dragged past its label", () => {
  const start = named(twoRooms(), [150, 200], "Study");
  const floor = moveElements(start, [wallAt(start, [300, 200])], [-220, 35]);
  expect(roomAt(floor, [40, 200])!.room.name).toBe("Study");
  expect(areasOf(floor)).toEqual([68 * 388, 708 * 388]);
  expect(hanging(floor)).toEqual(hanging(start));
});

test("the larger part of a split or a merge keeps the name", () => {
  const start = named(named(twoRooms(), [150, 200], "Study"), [550, 200], "Lounge");
  const split = drawWalls(
    start,
    [
      [420, 0],
      [420, 400],
    ],
    "divider",
  );
  expect([350, 600].map((x) => roomAt(split, [x, 200])!.room.name)).toEqual(["", "Lounge"]);
  const merged = mergeRooms(
    start,
    start.rooms.map(({ id }) => id),
  );
  expect([merged.rooms.map(({ name }) => name), merged.walls.length]).toEqual([["Lounge"], 4]);
});

test.each([400, 540, 700])("a door hangs as it did when its wall is split at %d and joined again", (x) => {
  const start = twoRooms();
  const split = splitWall(start, start.openings[0]!.wall, [x, 0]);
  const joined = joinAt(split, split.nodes.at(-1)!.id);
  expect([split, joined].map(({ walls }) => walls.length - start.walls.length)).toEqual([1, 0]);
  expect([hanging(split), hanging(joined)]).toEqual([hanging(start), hanging(start)]);
});

test.each([0, 1, 2, 3, 4, 5])(
  "side %d of an L-shaped room takes a typed length, and the room stays closed",
  (index) => {
    const start = drawWalls(blankFloor(), [
      [0, 0],
      [600, 0],
      [600, 300],
      [300, 300],
      [300, 600],
      [0, 600],
      [0, 0],
    ]);
    const { face } = roomAt(start, [100, 100])!;
    const side = sidesOf(face.outline[0])[index]!;
    const floor = sideResizer(start, face, side)!(distance(...side) + 37);
    const lengths = sidesOf(roomAt(floor, [100, 100])!.face.outline[0]).map((one) => Math.round(distance(...one)));
    expect(lengths).toHaveLength(6);
    expect(lengths).toContain(Math.round(distance(...side) + 37));
  },
);

test("a room is pasted at its true size on a floor of another scale", () => {
  const start = named(twoRooms(), [550, 200], "Lounge");
  const { floor } = pasteElements(
    rescale(blankFloor(), 2),
    copyElements(start, [roomAt(start, [550, 200])!.room.id]),
    [0, 0],
  )!;
  expect([areasOf(floor), floor.rooms[0]!.name, floor.openings[0]!.width]).toEqual([[244 * 194], "Lounge", 40]);
});

test("a turned floor lies over the same pixels", () => {
  const start = drawBox(
    blankFloor({ index: 0, width: 900, height: 600, image_url: "", thumbnail_url: "" }),
    [100, 50, 400, 200],
  );
  const { nodes, source } = turnFloor(start);
  const [[a, b, d, e, x0, y0], { x, y }] = [source!.transform, nodes[0]!];
  expect([a * x + b * y + x0, d * x + e * y + y0]).toEqual([
    expect.closeTo(start.nodes[0]!.x),
    expect.closeTo(start.nodes[0]!.y),
  ]);
  expect(x).not.toBeCloseTo(start.nodes[0]!.x);
});

test("a scale with no number left to support it is an estimate", () => {
  const number = { source: "room_sizes" as const, label: "t", element: null, printed: 4, drawn: 200, is_used: true };
  const read = withEvidence(twoRooms(), [number, { ...number, printed: 40, is_used: false }]);
  expect(read.scale).toMatchObject({ metres_per_unit: 0.02, source: "room_sizes" });
  expect(withEvidence(read, [{ ...number, is_used: false }]).scale.source).toBe("estimated");
});

test("printed numbers do not take back a scale that the user has set", () => {
  const number = { source: "room_sizes" as const, label: "t", element: null, printed: 4, drawn: 200, is_used: true };
  const set = rescale(withEvidence(twoRooms(), [number, number]), 2);
  const { scale } = withEvidence(set, set.scale.evidence.with(0, { ...number, is_used: false }));
  expect(scale).toMatchObject({ metres_per_unit: 0.04, source: "manual" });
});

test("floors of one sheet share a corrected scale, and a total area leaves measured floors alone", () => {
  const page = { index: 0, width: 1500, height: 1000, image_url: "", thumbnail_url: "" };
  const [first, second] = [0, 1].map(() => drawBox(blankFloor(page), [0, 0, 512, 212])) as [Floor, Floor];
  const plan = { format_version: 1 as const, floors: [first, second, drawBox(blankFloor(), [0, 0, 512, 212])] };
  const scales = ({ floors }: typeof plan) => floors.map(({ scale }) => Number(scale.metres_per_unit.toFixed(5)));
  expect(scales(withSharedScale(plan, rescale(first, 3)))).toEqual([0.03, 0.03, 0.01]);
  expect(scales(withTotalArea(plan, 90, { not_living_space: [] })!)).toEqual([0.02, 0.02, 0.01]);
  expect(withTotalArea(plan, 9, { not_living_space: [] })).toBeUndefined();
});

test("a total area leaves the scale of a floor that adds nothing to it a guess", () => {
  const page = { index: 0, width: 1500, height: 1000, image_url: "", thumbnail_url: "" };
  const [home, shed] = [blankFloor(), blankFloor(page)].map((floor) => drawBox(floor, [0, 0, 512, 212]));
  const garage = changed(shed!, "rooms", [shed!.rooms[0]!.id], { type: "garage" });
  const { floors } = withTotalArea({ format_version: 1, floors: [home!, garage] }, 40, {
    not_living_space: ["garage"],
  })!;
  expect(floors.map(({ scale }) => scale.source)).toEqual(["manual", "estimated"]);
  expect(floors[0]!.scale.metres_per_unit).toBeCloseTo(0.02);
});

import * as fc from "fast-check";
import { expect, test } from "vitest";

import type { Floor } from "../../api/types";
import {
  blankFloor,
  changed,
  find,
  inferredArea,
  isInferred,
  measuredRooms,
  netArea,
  proposedRooms,
} from "../document";
import { faceAt, roomAt } from "../geometry/faces";
import { graphOf } from "../geometry/graph";
import { doorsToNowhere } from "../geometry/passages";
import { sharedArea } from "../geometry/polygons";
import { boxAround, type Point } from "../geometry/vectors";
import { drawBox, faultsOf, wallAt } from "../testing";
import { turnFloor } from "./floors";
import { newRoom } from "./following";
import { mainSides, markMeasured, typeSide } from "./measuring";
import { addOpening } from "./openings";
import { accept, reject, withoutProposals, withProposals } from "./proposals";
import { mergeRooms, rename, retype } from "./rooms";
import { withTotalArea } from "./scale";
import { copyElements, deleteElements, moveElements, pasteElements } from "./selections";
import { drawWalls, joinAt } from "./walls";

const [SEEN, HALL, BED]: [Point, Point, Point] = [
  [150, 200],
  [400, 150],
  [700, 150],
];
const CONFIG = { not_living_space: [] };

const given = () => addOpening(drawBox(blankFloor(), [0, 0, 300, 400]), "door", [300, 150], 10);

/** A measured room, whose door leads to a shallower hall, and on from there to a bedroom. */
function completed() {
  const seen = given();
  let whole = addOpening(drawBox(drawBox(seen, [300, 0, 500, 300]), [500, 0, 900, 300]), "door", [500, 150], 10);
  const walls = whole.walls.filter(({ id }) => !roomAt(whole, SEEN)!.face.walls.includes(id)).map(({ id }) => id);
  const rooms = whole.rooms.slice(1).map(({ id }) => id);
  whole = changed(whole, "walls", walls, { origin: "inferred" });
  whole = changed(whole, "openings", [whole.openings[1]!.id], { origin: "inferred" });
  return withProposals(seen, changed(whole, "rooms", rooms, { origin: "inferred", confidence: 0.7 }), rooms);
}

const idAt = (floor: Floor, point: Point) => roomAt(floor, point)!.room.id;
const boxAt = (floor: Floor, point: Point) => boxAround(roomAt(floor, point)!.face.outline[0]).map(Math.round);

function statesAt(floor: Floor, ...points: Point[]) {
  expect(faultsOf(floor)).toEqual([]);
  return points.map((point) => {
    const room = roomAt(floor, point)?.room;
    return room && (room.is_proposed ? "proposed" : isInferred(room) ? "inferred" : "measured");
  });
}

test("inferred rooms are totalled apart, accepted or not, and take no part in setting the scale", () => {
  const floor = completed();
  expect(netArea(accept(floor, [idAt(floor, HALL)]), CONFIG)).toBeCloseTo(2.88 * 3.88);
  expect(inferredArea(floor)).toBeCloseTo((1.88 + 3.88) * 2.88);
  const scaled = withTotalArea({ format_version: 1, floors: [floor] }, 4 * 2.88 * 3.88, CONFIG)!;
  expect(scaled.floors[0]!.scale.metres_per_unit).toBeCloseTo(0.02);
});

test("a door leads nowhere until a room is behind it, unless it is the front door", () => {
  const floor = given();
  const front = changed(floor, "openings", [floor.openings[0]!.id], { door_type: "entrance" });
  expect([floor, completed(), front].map((one) => doorsToNowhere(one).length)).toEqual([1, 0, 0]);
});

test("stripping the proposals gives back what was drawn", () => {
  const floor = withoutProposals(completed());
  expect([floor.nodes, floor.walls, floor.openings, floor.rooms].map(({ length }) => length)).toEqual([4, 4, 1, 1]);
  expect(boxAt(floor, SEEN)).toEqual([6, 6, 294, 394]);
  expect(floor.rejected).toEqual([]);
});

test("rejecting takes the walls and doors that only that room needed, and is remembered through a turn", () => {
  const start = completed();
  const floor = reject(start, [idAt(start, BED), idAt(start, SEEN)]);
  expect(statesAt(floor, SEEN, HALL, BED)).toEqual(["measured", "proposed", undefined]);
  expect([floor.walls, floor.openings].map((parts) => parts.filter(isInferred).length)).toEqual([3, 0]);
  expect(floor.rejected.map(({ outline }) => boxAround(outline))).toEqual([[500, 0, 900, 300]]);
  expect(boxAround(turnFloor(floor).rejected[0]!.outline).map(Math.round)).toEqual([150, 450, 450, 850]);
});

test("an accepted room keeps its walls and its only door when the room before it goes", () => {
  const start = completed();
  const floor = withoutProposals(accept(start, [idAt(start, BED)]));
  expect(statesAt(floor, SEEN, HALL, BED)).toEqual(["measured", undefined, "inferred"]);
  expect(floor.walls.filter(isInferred)).toHaveLength(4);
  expect(doorsToNowhere(floor)).toHaveLength(2);
});

test("retyping, renaming, splitting and merging keep a room, and do not measure it", () => {
  const start = completed();
  const [seen, hall, bed] = [SEEN, HALL, BED].map((point) => idAt(start, point)) as [string, string, string];
  expect(statesAt(rename(retype(start, [hall], "study"), bed, "Mine"), HALL, BED)).toEqual(["inferred", "inferred"]);
  const split = drawBox(start, [600, 50, 800, 250]);
  expect(statesAt(split, BED, [550, 20])).toEqual(["inferred", "inferred"]);
  expect(statesAt(mergeRooms(start, [hall, bed]), HALL)).toEqual(["inferred"]);
  expect(statesAt(mergeRooms(start, [seen, hall]), SEEN, BED)).toEqual(["inferred", "proposed"]);
});

test("a measured room that takes in an inferred one is inferred, even if all their walls are measured", () => {
  const start = completed();
  const floor = markMeasured(
    start,
    start.walls.map(({ id }) => id),
  );
  expect(statesAt(mergeRooms(floor, [idAt(floor, SEEN), idAt(floor, HALL)]), SEEN)).toEqual(["inferred"]);
  const pasted = pasteElements(floor, copyElements(floor, [idAt(floor, BED)]), [0, 200])!.floor;
  expect(statesAt(pasted, [50, 200], [-50, 200], [250, 200])).toEqual(["inferred", "inferred", "inferred"]);
});

test("a new room is inferred if a guessed wall bounds it, and not if the user draws over that wall", () => {
  const start = completed();
  const closed = drawWalls(start, [
    [900, 0],
    [1200, 0],
    [1200, 300],
    [900, 300],
  ]);
  expect(statesAt(closed, [1000, 150])).toEqual(["inferred"]);
  expect(statesAt(drawBox(start, [900, 0, 1200, 300]), [1000, 150], BED)).toEqual(["measured", "proposed"]);
  const emptied = deleteElements(start, [idAt(start, BED)]);
  expect(newRoom(emptied, faceAt(emptied, BED)!).origin).toBe("inferred");
});

test("a measured wall that is joined to an inferred one is inferred", () => {
  const start = completed();
  const bare = deleteElements(markMeasured(start, [wallAt(start, [700, 0])]), [wallAt(start, [500, 50])]);
  const originsOnTop = (floor: Floor) => [400, 700].map((x) => find(floor, "walls", wallAt(floor, [x, 0]))!.origin);
  expect(originsOnTop(bare)).toEqual(["inferred", "user"]);
  const seam = bare.nodes.find(({ x, y }) => x === 500 && y === 0)!;
  expect(originsOnTop(joinAt(bare, seam.id))).toEqual(["inferred", "inferred"]);
});

test("dragging an inferred wall moves and makes no measured one", () => {
  const start = completed();
  const measuredLength = (floor: Floor) =>
    graphOf(floor).shapes.reduce((sum, { wall, length }) => sum + (isInferred(wall) ? 0 : length), 0);
  for (const [y, shift] of [
    [0, -50],
    [0, 50],
    [300, 50],
    [300, 100],
    [300, 200],
  ] as const) {
    const floor = moveElements(start, [wallAt(start, [400, y])], [0, shift]);
    expect(statesAt(floor, SEEN, HALL)).toEqual(["measured", "proposed"]);
    expect(boxAt(floor, HALL)[y ? 3 : 1]).toBe(y + shift + (y ? -6 : 6));
    expect(boxAt(floor, SEEN)).toEqual([6, 6, 294, 394]);
    expect(measuredLength(floor)).toBeCloseTo(1400);
  }
});

test("a measured room stays so when its own walls move", () => {
  const start = completed();
  for (const [at, shift] of [
    [
      [300, 50],
      [60, 0],
    ],
    [
      [150, 0],
      [0, -40],
    ],
    [
      [150, 400],
      [0, -150],
    ],
  ] as [Point, Point][])
    expect(statesAt(moveElements(start, [wallAt(start, at)], shift), [100, 100])).toEqual(["measured"]);
});

test("typing both sizes measures a room with its walls and doors, unless a drag came between", () => {
  const start = completed();
  const hall = idAt(start, HALL);
  const type = (floor: Floor, side: 0 | 1, length: number, typed: Point[]) =>
    typeSide(floor, hall, mainSides(roomAt(floor, HALL)!.face)[side]!, length, typed)!;
  const first = type(start, 0, 150, []);
  expect(statesAt(type(first.floor, 0, 160, first.typed).floor, HALL)).toEqual(["inferred"]);
  const { floor } = type(first.floor, 1, 250, first.typed);
  expect(statesAt(floor, SEEN, HALL, BED)).toEqual(["measured", "measured", "proposed"]);
  expect([boxAt(floor, SEEN), boxAt(floor, HALL)]).toEqual([
    [6, 6, 294, 394],
    [306, 6, 456, 256],
  ]);
  expect([floor.walls, floor.openings].map((parts) => parts.filter(isInferred).length)).toEqual([3, 0]);
  const dragged = moveElements(first.floor, [wallAt(first.floor, [462, 50])], [30, 0]);
  expect(statesAt(type(dragged, 1, 250, first.typed).floor, HALL)).toEqual(["inferred"]);
});

test("a typed size never moves a measured room's wall", () => {
  const start = completed();
  const floor = markMeasured(start, [idAt(start, BED)]);
  const [width] = mainSides(roomAt(floor, HALL)!.face);
  expect(typeSide(floor, idAt(floor, HALL), width!, 150, [])).toBeUndefined();
  expect(typeSide(floor, idAt(floor, HALL), width!, 189, [])!.floor.nodes).toBe(floor.nodes);
});

test("whatever is done to the inferred part, no ground but the measured room's passes as measured", async () => {
  const point = fc
    .tuple(fc.integer({ min: 7, max: 20 }), fc.integer({ min: -2, max: 10 }))
    .map(([x, y]): Point => [50 * x, 50 * y]);
  const step = fc.tuple(fc.constantFrom("slide", "paste", "merge", "remove", "reject"), fc.nat(50), point);
  const property = fc.property(fc.array(step, { maxLength: 6 }), (steps) => {
    let floor = completed();
    const seen = roomAt(floor, SEEN)!.face.polygon;
    for (const [name, choice, [x, y]] of steps) {
      const pick = (parts: Floor["rooms" | "walls"]) => parts[choice % parts.length]?.id ?? "";
      const [wall, room] = [pick(floor.walls.filter(isInferred)), pick(floor.rooms.filter(isInferred))];
      if (!wall || !room) break;
      if (name === "slide") floor = moveElements(floor, [wall], [x - 700, y - 200]);
      if (name === "paste") floor = pasteElements(floor, copyElements(floor, [room]), [x, y])!.floor;
      if (name === "merge") floor = mergeRooms(floor, [room, pick(floor.rooms.toReversed())]);
      if (name === "remove") floor = deleteElements(floor, [wall]);
      if (name === "reject") floor = reject(floor, [room]);
      expect(faultsOf(floor)).toEqual([]);
      expect(proposedRooms(withoutProposals(floor))).toEqual([]);
      for (const { face } of measuredRooms(floor)) {
        expect(sharedArea(face.polygon, seen)).toBeCloseTo(300 * 400);
        expect(face.area).toBeCloseTo(288 * 388, -1);
      }
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 80 });
}, 60_000);

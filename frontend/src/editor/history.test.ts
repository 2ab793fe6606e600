import * as fc from "fast-check";
import { expect, test } from "vitest";

import type { Config, Floor } from "../api/types";
import { LAYERS } from "../plan/document";
import { addDimension, addText } from "../plan/edits/fittings";
import { addBlankFloor, turnFloor } from "../plan/edits/floors";
import { setWallLength } from "../plan/edits/lengths";
import { addOpening, moveJamb, moveOpening, spanOpening } from "../plan/edits/openings";
import { mergeRooms } from "../plan/edits/rooms";
import { copyElements, deleteElements, moveElements, pasteElements } from "../plan/edits/selections";
import { moveCorner } from "../plan/edits/sliding";
import { bendWall, changeWalls, drawWalls, joinAt, splitWall } from "../plan/edits/walls";
import { minus, type Point } from "../plan/geometry/vectors";
import { drawBox, faultsOf, twoRooms } from "../plan/testing";
import { editFloor, editPlan, redo, undo } from "./history";
import { lengthsOf } from "./lengths";
import { editor, openEditor, settledFloor } from "./store";

type Edit = (floor: Floor, pick: (layer?: (typeof LAYERS)[number]) => string, a: Point, b: Point) => Floor;

const EDITS: Record<string, Edit> = {
  wall: (floor, _, a, b) => drawWalls(floor, [a, b]),
  divider: (floor, _, a, b) => drawWalls(floor, [a, b], "divider"),
  room: (floor, _, a, b) => drawBox(floor, [...a, ...b]),
  door: (floor, _, a) => addOpening(floor, "door", a, 200),
  window: (floor, _, a, b) => spanOpening(floor, "window", [a, b], 200),
  notes: (floor, _, a, b) => addText(addDimension(floor, a, b), a),
  slide: (floor, pick, a, b) => moveElements(floor, [pick("walls")], minus(a, b)),
  moveAny: (floor, pick, a, b) => moveElements(floor, [pick(), pick("rooms")], minus(a, b)),
  corner: (floor, pick, a) => moveCorner(floor, pick("nodes"), a),
  freeCorner: (floor, pick, a) => moveCorner(floor, pick("nodes"), a, { freely: true }),
  split: (floor, pick, a) => splitWall(floor, pick("walls"), a),
  join: (floor, pick) => joinAt(floor, pick("nodes")),
  bend: (floor, pick, a) => bendWall(floor, pick("walls"), a),
  thicken: (floor, pick, a) => changeWalls(floor, [pick("walls")], { thickness: 1 + Math.abs(a[0]) / 10 }),
  rail: (floor, pick) => changeWalls(floor, [pick("walls")], { kind: "railing" }),
  wallLength: (floor, pick, a) => setWallLength(floor, pick("walls"), 10 + Math.abs(a[0])),
  sideLength: (floor, pick, a) => lengthsOf(floor, [pick("rooms")])[0]?.resize?.(10 + Math.abs(a[0])) ?? floor,
  moveOpening: (floor, pick, a) => moveOpening(floor, pick("openings"), a, 100),
  jamb: (floor, pick, a) => moveJamb(floor, pick("openings"), 1, a),
  merge: (floor, pick) => mergeRooms(floor, [pick("rooms"), floor.rooms[0]!.id]),
  paste: (floor, pick, a) => pasteElements(floor, copyElements(floor, [pick()]), a)!.floor,
  remove: (floor, pick) => deleteElements(floor, [pick()]),
  turn: turnFloor,
};

// Round numbers make walls overlap and meet exactly; the others make slivers.
const coordinate = fc.oneof(
  fc.integer({ min: -1, max: 9 }).map((metres) => 100 * metres),
  fc.integer({ min: -1000, max: 9000 }).map((millimetres) => millimetres / 10),
);
const point = fc.tuple(coordinate, coordinate);
const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(500), point, point), {
  maxLength: 25,
  size: "max",
});

class NothingToPick extends Error {}

test("after any edits the plan is valid, undoing them all restores the start, and redoing them the end", async () => {
  const property = fc.property(steps, (edits) => {
    const start = { format_version: 1 as const, floors: [twoRooms()] };
    const copy = structuredClone(start);
    openEditor({ projectId: "p", pages: [], config: {} as Config, units: "metric", plan: start });
    editPlan(addBlankFloor);
    for (const [name, choice, a, b] of edits) {
      const pick: Parameters<Edit>[1] = (layer) => {
        const ids = (layer ? [layer] : LAYERS).flatMap((one) => settledFloor()[one].map(({ id }) => id));
        if (!ids.length) throw new NothingToPick();
        return ids[choice % ids.length]!;
      };
      try {
        editFloor((floor) => EDITS[name]!(floor, pick, a, b));
      } catch (error) {
        if (!(error instanceof NothingToPick)) throw error;
      }
      expect(faultsOf(settledFloor())).toEqual([]);
    }
    const end = editor().settled;
    while (editor().past.length) undo();
    expect(editor().settled).toEqual(copy);
    while (editor().future.length) redo();
    expect(editor().settled).toEqual(end);
  });
  await fc.assert(property, { seed: 4, numRuns: 250 });
}, 120_000);

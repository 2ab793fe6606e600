import { expect, test } from "vitest";

import type { Floor, Plan } from "../../api/types";
import { blankFloor, squareMetres } from "../document";
import { areasOf, drawBox, twoRooms } from "../testing";
import { addBlankFloor, addFloors, transformed } from "./floors";
import { rescale, withSharedScale } from "./scale";
import { copyElements, pasteElements } from "./selections";

/** Estimated, at 2 cm to a pixel. */
const pictured = (index = 0) =>
  drawBox(blankFloor({ index, width: 750, height: 500, image_url: "", thumbnail_url: "" }), [0, 0, 206, 106]);
const planOf = (...floors: Floor[]): Plan => ({ format_version: 1, floors });
const roomOf = (floor: Floor) => copyElements(floor, [floor.rooms[0]!.id]);
const scales = ({ floors }: Plan) => floors.map(({ scale }) => `${scale.metres_per_unit} ${scale.source}`);
const doubled = (plan: Plan, index: number) => withSharedScale(plan, rescale(plan.floors[index]!, 2));

test.each([
  ["a measured floor", twoRooms()],
  ["a measured picture", rescale(pictured(), 1)],
  ["another picture's guess", pictured(1)],
])("a guessed room is not pasted on %s", (_, floor) => {
  expect(pasteElements(floor, roomOf(pictured()), [2000, 0])).toBeUndefined();
  expect(pasteElements(floor, roomOf(rescale(pictured(), 1)), [2000, 0])!.floor.rooms).toHaveLength(
    floor.rooms.length + 1,
  );
});

test("a guessed room joins the same guess, or brings it to a blank floor, which then follows", () => {
  const guessed = pictured();
  expect(pasteElements(guessed, roomOf(guessed), [900, 0])!.floor.rooms).toHaveLength(2);
  const { floor } = pasteElements(blankFloor(), roomOf(guessed), [0, 0])!;
  expect([floor.scale.source, squareMetres(floor, areasOf(floor)[0]!)]).toEqual(["estimated", 8]);
  expect(scales(doubled(planOf(guessed, floor), 0))).toEqual(["0.04 manual", "0.04 manual"]);
});

test("a blank floor follows the scale of the picture below it, and never leads it", () => {
  const plan = addBlankFloor(addBlankFloor(planOf(pictured(0), pictured(1))));
  plan.floors[2] = drawBox(plan.floors[2]!, [0, 0, 100, 100]);
  const [guess, set] = ["0.02 estimated", "0.04 manual"];
  expect(scales(doubled(plan, 1))).toEqual([guess, set, set, set]);
  expect(scales(doubled(doubled(plan, 1), 1)).at(-1)).toBe("0.08 manual");
  expect(scales(doubled(plan, 0))).toEqual([set, guess, guess, guess]);
  expect(scales(doubled(plan, 2))).toEqual([guess, guess, set, guess]);
});

test("floors drawn from nothing keep their own lengths", () => {
  expect(scales(doubled(planOf(twoRooms(), twoRooms()), 0))).toEqual(["0.02 manual", "0.01 manual"]);
});

test("a scale that the user set outlasts recognising the same page again, in other units", () => {
  const [guessed, again] = [pictured(), transformed(pictured(), [0, -2, 2, 0, 0, 0])];
  const replaced = (old: Floor, fresh: Floor) => scales(addFloors(planOf(old), [fresh], old.id));
  expect(replaced(rescale(guessed, 3), again)).toEqual(["0.03 manual"]);
  expect(replaced(guessed, again)).toEqual(["0.02 estimated"]);
  expect(replaced(rescale(guessed, 3), pictured(1))).toEqual(["0.02 estimated"]);
});

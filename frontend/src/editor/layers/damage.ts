/** Finds what an edit has changed on the canvas, so that a drag repaints a few rooms however large the plan is. */

import type { Config, Fitting, Floor } from "../../api/types";
import { roomsOf, type Face } from "../../plan/geometry/faces";
import { boxOutline } from "../../plan/geometry/fittings";
import { graphOf } from "../../plan/geometry/graph";
import { boxAround, cornersOf, type Box } from "../../plan/geometry/vectors";
import { memoised } from "../../plan/memo";
import { openingPaths, type PaintedPart } from "./paths";

export const partsBox = memoised((parts: PaintedPart[]) => boxAround(parts.flatMap(({ points }) => points)));
export const symbolBox = memoised((symbol: Fitting) => boxAround(boxOutline(symbol)));

/** A label is no longer than its room, but may be centred on the room's edge. */
export const labelBox = memoised(({ box }: Face) =>
  boxAround(cornersOf(box), Math.max(box[2] - box[0], box[3] - box[1]) / 2),
);

/** Each is the same object for as long as it looks the same. */
export function boxesOf(floor: Floor, config: Config) {
  const { shapes, walls } = graphOf(floor);
  const boxes = new Map<object, Box>();
  for (const shape of shapes) boxes.set(shape, shape.box);
  for (const { room, face } of roomsOf(floor)) boxes.set(room, labelBox(face)).set(face, labelBox(face));
  for (const symbol of floor.symbols) boxes.set(symbol, symbolBox(symbol));
  for (const opening of floor.openings) {
    const parts = openingPaths(opening, walls.get(opening.wall)!, config, floor.scale.metres_per_unit);
    if (parts.length) boxes.set(parts, partsBox(parts));
  }
  return boxes;
}

/** Around all that is in only one of the two. */
export function damageBetween(before: Map<object, Box>, now: Map<object, Box>): Box | undefined {
  const changed: Box[] = [];
  before.forEach((box, key) => now.has(key) || changed.push(box));
  now.forEach((box, key) => before.has(key) || changed.push(box));
  return changed.length ? boxAround(changed.flatMap(cornersOf)) : undefined;
}

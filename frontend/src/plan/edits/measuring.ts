/** The two ways in which what is inferred becomes measured: on the user's word, or by typed sizes. */

import type { Floor } from "../../api/types";
import { among, changed, inUnits, isInferred, measuredRooms } from "../document";
import { roomShape, type Face } from "../geometry/faces";
import { sidesOf } from "../geometry/polygons";
import { cross, directionFrom, distance, least, minus, scaled, type Point, type Segment } from "../geometry/vectors";
import { sideResizer } from "./lengths";
import { accept } from "./proposals";
import { wallsAmong } from "./selections";

const MEASURED = { origin: "user", confidence: null } as const;
const SAME_METRES = 0.002;
/** A typed size this near to the drawn one confirms it, where no wall is free to move. */
const CONFIRMING_METRES = 0.02;

/** The inferred ones among the ids. A room brings its walls and doors. */
export function inferredAmong(floor: Floor, ids: string[]) {
  const rooms = among(floor, "rooms", ids).filter(isInferred);
  const round = wallsAmong(
    floor,
    rooms.map(({ id }) => id),
  );
  const openings = floor.openings.filter(({ id, wall }) => ids.includes(id) || round.some((one) => one.id === wall));
  return [...rooms, ...round, ...among(floor, "walls", ids), ...openings].filter(isInferred).map(({ id }) => id);
}

export function markMeasured(floor: Floor, ids: string[]): Floor {
  const marked = inferredAmong(floor, ids);
  const parts = changed(changed(floor, "walls", marked, MEASURED), "openings", marked, MEASURED);
  return changed(parts, "rooms", marked, { ...MEASURED, is_proposed: false });
}

/** The longest side and the longest across it, with the one that runs more nearly across the page first. */
export function mainSides(face: Face): Segment[] {
  const sides = sidesOf(face.outline[0]);
  const longest = least(sides, (side) => -distance(...side))!;
  const across = least(sides, ([from, to]) => -Math.abs(cross(directionFrom(...longest), minus(to, from))))!;
  const rise = (side: Segment) => Math.abs(directionFrom(...side)[1]);
  return [longest, across].sort((a, b) => rise(a) - rise(b));
}

/** A typed size is its side's direction and length, so it lapses when a drag or an undo changes that side. */
export function isTyped(floor: Floor, [from, to]: Segment, typed: Point[]) {
  const ways = [minus(to, from), minus(from, to)];
  return typed.some((size) => ways.some((way) => distance(way, size) < inUnits(floor, SAME_METRES)));
}

/**
 * Gives a side of an inferred room its true length, which accepts the room. It is measured once both its main sides
 * are among the `typed` sizes. No measured room changes; if one would have to, this gives nothing.
 */
export function typeSide(floor: Floor, id: string, side: Segment, length: number, typed: Point[]) {
  const held = new Set(measuredRooms(floor).flatMap(({ face }) => face.walls));
  const resize = sideResizer(floor, roomShape(floor, id)!.face, side, held);
  if (!resize && Math.abs(length - distance(...side)) > inUnits(floor, CONFIRMING_METRES)) return undefined;
  const resized = resize?.(length) ?? floor;
  const sizes = [...typed, scaled(directionFrom(...side), resize ? length : distance(...side))];
  const face = roomShape(resized, id)?.face;
  const isKnown = face && mainSides(face).every((one) => isTyped(resized, one, sizes));
  return { floor: (isKnown ? markMeasured : accept)(resized, [id]), typed: sizes };
}

import type { Floor, Node, Opening, Wall } from "../../api/types";
import { added, byUser, changed, freshId, inUnits, isInferred } from "../document";
import { graphOf, nodeOf, otherEnd } from "../geometry/graph";
import {
  between,
  clamp,
  cross,
  distance,
  dot,
  leftOf,
  minus,
  placeOf,
  segmentsOf,
  type Point,
} from "../geometry/vectors";
import { hasBody, locate, stationAt, type WallEnd } from "../geometry/walls";
import { cutWalls } from "./joining";
import { reversed } from "./seating";
import { settle } from "./settle";

const USUAL_METRES = 0.12;
/** The cosine of the largest kink in a wall that still counts as straight. */
export const STRAIGHT = 0.998;

export const nodeAt = ([x, y]: Point): Node => ({ id: freshId("n"), x, y });

/** That of most of the floor's thinner walls, since new walls are mostly partitions. */
export function usualThickness(floor: Floor) {
  const thicknesses = floor.walls.filter(hasBody).map((wall) => wall.thickness);
  return thicknesses.sort((a, b) => a - b)[Math.floor(thicknesses.length / 4)] ?? inUnits(floor, USUAL_METRES);
}

export function drawWalls(floor: Floor, points: Point[], kind: Wall["kind"] = "solid"): Floor {
  const thickness = kind === "divider" || kind === "railing" ? 0 : usualThickness(floor);
  const lines = segmentsOf(points).map(([from, to]) => [nodeAt(from), nodeAt(to)] as const);
  const walls = lines.map(([from, to]) => ({ ...byUser("w"), start: from.id, end: to.id, thickness, kind, bulge: 0 }));
  return settle(floor, added(added(floor, "nodes", ...lines.flat()), "walls", ...walls));
}

export function changeWalls(floor: Floor, ids: string[], change: Partial<Pick<Wall, "kind" | "thickness" | "bulge">>) {
  const edited = changed(floor, "walls", ids, (wall) => {
    const kind = change.kind ?? wall.kind;
    const isLine = kind === "divider" || kind === "railing";
    return { ...change, thickness: isLine ? 0 : (change.thickness ?? (wall.thickness || usualThickness(floor))) };
  });
  return settle(floor, edited);
}

/** Bows the wall until its middle is level with a point, up to a half circle. */
export function bendWall(floor: Floor, id: string, towards: Point, flatWithin = 0): Floor {
  const { start, end } = graphOf(floor).walls.get(id)!;
  const [from, to] = [placeOf(start), placeOf(end)];
  const height = dot(minus(towards, between(from, to)), leftOf(minus(to, from))) / distance(from, to);
  return changeWalls(floor, [id], {
    bulge: Math.abs(height) < flatWithin ? 0 : clamp((2 * height) / distance(from, to), -1, 1),
  });
}

/** The cut goes beside a door or window that is in its way, so that the opening stays whole and in place. */
export function splitWall(floor: Floor, id: string, near?: Point): Floor {
  const shape = graphOf(floor).walls.get(id)!;
  let offset = near ? locate(shape, near).offset : shape.length / 2;
  const inTheWay = floor.openings.find(
    (opening) => opening.wall === id && Math.abs(opening.offset - offset) < opening.width / 2,
  );
  if (inTheWay) offset = inTheWay.offset + ((offset < inTheWay.offset ? -1 : 1) * inTheWay.width) / 2;
  return settle(floor, cutWalls(floor, new Map([[shape, [nodeAt(stationAt(shape, offset).point)]]])));
}

/** The two walls at a node, if only two meet there and they could be one. */
export function joinable(floor: Floor, node: string): [WallEnd, WallEnd] | undefined {
  const [a, b, third] = graphOf(floor).endsAt(node);
  return a && b && !third && nodeOf(otherEnd(a)) !== nodeOf(otherEnd(b)) ? [a, b] : undefined;
}

/** Whether a node only interrupts what is otherwise one straight wall. */
export function isSeam(floor: Floor, node: string) {
  const ends = joinable(floor, node);
  if (!ends) return false;
  const [{ wall: a }, { wall: b }] = [ends[0].shape, ends[1].shape];
  const isAlike = a.kind === b.kind && a.thickness === b.thickness && !a.bulge && !b.bulge;
  return isAlike && isInferred(a) === isInferred(b) && dot(ends[0].direction, ends[1].direction) < -STRAIGHT;
}

/** Takes a node out, so that its two walls become one, like the longer of them. It is inferred if either is. */
export function joinAt(floor: Floor, node: string): Floor {
  const ends = joinable(floor, node);
  if (!ends) return floor;
  const [a, b] = ends.sort((first, second) => second.shape.length - first.shape.length);
  const [start, middle, end] = [nodeOf(otherEnd(a)), nodeOf(a), nodeOf(otherEnd(b))];
  const [into, onward] = [minus(placeOf(middle), placeOf(start)), minus(placeOf(end), placeOf(middle))];
  const isCurved = a.shape.wall.bulge && b.shape.wall.bulge;
  const bulge = isCurved ? clamp(Math.tan(Math.atan2(cross(into, onward), dot(into, onward)) / 2), -3, 3) : 0;
  const { origin } = (isInferred(b.shape.wall) ? b : a).shape.wall;
  const wall = { ...a.shape.wall, origin, id: freshId("w"), start: start.id, end: end.id, bulge };
  const walls = floor.walls
    .filter((other) => other !== b.shape.wall)
    .map((other) => (other === a.shape.wall ? wall : other));
  const stretch = graphOf({ ...floor, walls }).walls.get(wall.id)!.length / (a.shape.length + b.shape.length);
  const openings = floor.openings.map((opening): Opening => {
    const side = ends.find(({ shape }) => shape.wall.id === opening.wall);
    if (!side) return opening;
    const fromNode = side.isStart ? opening.offset : side.shape.length - opening.offset;
    const offset = (a.shape.length + (side === a ? -fromNode : fromNode)) * stretch;
    return { ...(side.isStart === (side === a) ? reversed(opening) : opening), wall: wall.id, offset };
  });
  return settle(floor, { ...floor, walls, openings });
}

/** Their openings go with them, and the walls that they met close up. */
export function deleteWalls(floor: Floor, ids: string[]): Floor {
  const gone = new Set(ids);
  const nodes = floor.walls.filter((wall) => gone.has(wall.id)).flatMap((wall) => [wall.start, wall.end]);
  const walls = floor.walls.filter((wall) => !gone.has(wall.id));
  const rest = settle(floor, {
    ...floor,
    walls,
    openings: floor.openings.filter((opening) => !gone.has(opening.wall)),
  });
  return nodes.reduce((healed, node) => (isSeam(healed, node) ? joinAt(healed, node) : healed), rest);
}

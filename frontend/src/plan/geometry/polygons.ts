import { Clipper, FillRule, type Paths64 } from "clipper2-ts";
import polylabel from "polylabel";

import { cross, distance, nearestOn, plus, scaled, segmentsOf, type Point } from "./vectors";

export type Ring = Point[];
/** The outer ring, with a positive area, and then any holes. */
export type Polygon = [Ring, ...Ring[]];

/** Clipper works in whole numbers: this many to a floor unit. */
const GRID = 1000;

export const sidesOf = (ring: Ring) => segmentsOf([...ring, ring[0]!]);

export function signedArea(ring: Ring) {
  return ring.reduce((sum, point, index) => sum + cross(ring.at(index - 1)!, point), 0) / 2;
}

export const areaOf = (rings: Ring[]) => rings.reduce((sum, ring) => sum + signedArea(ring), 0);

export function contains(rings: Ring[], [x, y]: Point) {
  let isInside = false;
  for (const ring of rings) {
    let from = ring.at(-1)!;
    for (const to of ring) {
      const straddles = from[1] > y !== to[1] > y;
      if (straddles && x < from[0] + ((y - from[1]) / (to[1] - from[1])) * (to[0] - from[0])) isInside = !isInside;
      from = to;
    }
  }
  return isInside;
}

/** The largest part of a polygon that the cuts leave. */
export function largestRest(polygon: Polygon, cuts: Ring[]): Polygon | undefined {
  const rest = Clipper.difference(toPaths(polygon), toPaths(cuts), FillRule.NonZero);
  const rings = toRings(Clipper.simplifyPaths(rest, 4, true)).filter((ring) => ring.length > 2);
  const [outer, ...others] = rings.sort((a, b) => signedArea(b) - signedArea(a));
  if (!outer || signedArea(outer) < 1 / GRID) return undefined;
  return [outer, ...others.filter((ring) => signedArea(ring) < 0 && contains([outer], ring[0]!))];
}

export function sharedArea(a: Polygon, b: Polygon) {
  return areaOf(toRings(Clipper.intersect(toPaths(a), toPaths(b), FillRule.NonZero)));
}

/** The centre of a room, or of its widest part where the centre is cramped or outside it. */
export function labelPoint(outline: Polygon): Point {
  const sides = outline.flatMap(sidesOf);
  const moment = sides.reduce<Point>((sum, [a, b]) => plus(sum, plus(a, b), cross(a, b)), [0, 0]);
  const centre = scaled(moment, 1 / (6 * areaOf(outline)));
  if (sides.length <= 4 && contains(outline, centre)) return centre;
  const perimeter = sides.reduce((sum, side) => sum + distance(...side), 0);
  const widest = polylabel(outline, Math.min(perimeter / 300, areaOf(outline) / perimeter / 4));
  const clearance = Math.min(...sides.map((side) => distance(nearestOn(side, centre), centre)));
  return contains(outline, centre) && clearance > 0.8 * widest.distance ? centre : [widest[0]!, widest[1]!];
}

function toPaths(rings: Ring[]): Paths64 {
  return rings.map((ring) => ring.map(([x, y]) => ({ x: Math.round(x * GRID), y: Math.round(y * GRID) })));
}

function toRings(paths: Paths64): Ring[] {
  return paths.map((path) => path.map(({ x, y }): Point => [x / GRID, y / GRID]));
}

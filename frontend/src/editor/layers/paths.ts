/** Canvas paths in floor units. Each is kept for as long as its element is, so a drag rebuilds only what it moves. */

import type { Config, Fitting, Floor, Opening } from "../../api/types";
import type { Face } from "../../plan/geometry/faces";
import { openingParts, reachOf, symbolParts, type Part } from "../../plan/geometry/fittings";
import type { Point } from "../../plan/geometry/vectors";
import { strip, type WallShape } from "../../plan/geometry/walls";
import { memoised, memoisedWith } from "../../plan/memo";

export function pathOf(lines: Point[][], isClosed = true) {
  const path = new Path2D();
  for (const line of lines) {
    line.forEach(([x, y], index) => (index ? path.lineTo(x, y) : path.moveTo(x, y)));
    // Chromium's closePath slows down with the length of the whole path.
    if (isClosed && line.length) path.lineTo(...line[0]!);
  }
  return path;
}

export const facePath = memoised((face: Face) => pathOf(face.polygon));

/** What its openings leave of a wall. */
export const bodyPath = memoisedWith((shape: WallShape, ...openings: Opening[]) => {
  const gaps = openings.map((opening) => reachOf(opening, shape)).sort((a, b) => a[0] - b[0]);
  const pieces = [];
  let reached = 0;
  for (const [from, to] of [...gaps, [shape.length, shape.length] as const]) {
    if (from > reached) pieces.push(strip(shape, reached, from));
    reached = Math.max(reached, to);
  }
  return pathOf(pieces);
});

export type PaintedPart = Part & { path: Path2D };

const painted = (part: Part): PaintedPart => ({ ...part, path: pathOf([part.points], part.material !== null) });

export const openingPaths = memoisedWith((opening: Opening, shape: WallShape, config: Config, metresPerUnit: number) =>
  openingParts(opening, shape, config, metresPerUnit).map(painted),
);

export const symbolPaths = memoisedWith((symbol: Fitting, config: Config) => symbolParts(symbol, config).map(painted));

export function openingsByWall(floor: Floor) {
  const byWall = new Map<string, Opening[]>();
  for (const opening of floor.openings) byWall.set(opening.wall, [...(byWall.get(opening.wall) ?? []), opening]);
  return byWall;
}

import type { Floor, Units } from "../api/types";
import { inUnits } from "../plan/document";
import { METRES_PER_INCH } from "../plan/format";
import { graphOf } from "../plan/geometry/graph";
import {
  cross,
  distance,
  dot,
  least,
  minus,
  placeOf,
  plus,
  roundTo,
  turned,
  type Point,
  type Segment,
} from "../plan/geometry/vectors";
import { locate, stationAt } from "../plan/geometry/walls";

const ANGLE_STEP = 45;

export interface Snapping {
  floor: Floor;
  /** How far a point is pulled, in floor units; 0 suspends snapping. */
  reach: number;
  units: Units;
  /** Corners to snap to beside the floor's own. */
  others?: Point[];
}

interface Line {
  through: Point;
  direction: Point;
  /** A wall needs no guide to show it. */
  isWall?: boolean;
}

export interface Snapped {
  point: Point;
  guides: Segment[];
}

/** 5 cm or an inch, and finer when zoomed in so far that those would jump. */
function gridStep({ floor, reach, units }: Snapping) {
  const step = inUnits(floor, units === "metric" ? 0.05 : METRES_PER_INCH);
  return step > reach ? step / (units === "metric" ? 5 : 4) : step;
}

/** To a corner; else to a wall, an angle from `from` or a line with another corner, or where two cross; else the grid. */
export function snapPoint(
  snapping: Snapping,
  point: Point,
  { from, except }: { from?: Point; except?: string } = {},
): Snapped {
  const { floor, reach, others = [] } = snapping;
  if (!reach) return { point, guides: [] };
  const corners = [...floor.nodes.filter(({ id }) => id !== except).map(placeOf), ...others];
  const corner = least(corners, (one) => distance(one, point), 1.5 * reach);
  if (corner) return { point: corner, guides: [] };

  const gap = (line: Line) => Math.abs(cross(line.direction, minus(point, line.through)));
  const nearest = (lines: Line[]) => least(lines, gap, reach) ?? [];
  const angles = Array.from({ length: 180 / ANGLE_STEP }, (_, n) => turned([1, 0], n * ANGLE_STEP));
  const [first, ...rest] = [
    wallLine(floor, point, reach),
    nearest(from ? angles.map((direction) => ({ through: from, direction })) : []),
    nearest(corners.map((through) => ({ through, direction: [1, 0] }))),
    nearest(corners.map((through) => ({ through, direction: [0, 1] }))),
  ].flat();
  const step = gridStep(snapping);
  if (!first) return { point: [roundTo(point[0], step), roundTo(point[1], step)], guides: [] };

  const second = rest.find((line) => Math.abs(cross(first.direction, line.direction)) > 0.5);
  const along = second
    ? cross(minus(second.through, first.through), second.direction) / cross(first.direction, second.direction)
    : roundTo(dot(minus(point, first.through), first.direction), step);
  const snapped = plus(first.through, first.direction, along);
  const shown = [first, second].filter((line) => line && !line.isWall);
  const wall = first.isWall && least(graphOf(floor).near(snapped, reach), (one) => locate(one, snapped).distance);
  // A curved wall has left its tangent by now.
  return { point: wall ? locate(wall, snapped).point : snapped, guides: shown.map((line) => [line!.through, snapped]) };
}

function wallLine(floor: Floor, point: Point, reach: number): Line[] {
  const shape = least(
    graphOf(floor).near(point, reach),
    (one) => locate(one, point).distance - one.wall.thickness / 2,
    reach,
  );
  if (!shape) return [];
  const { point: on, direction } = stationAt(shape, locate(shape, point).offset);
  return [{ through: shape.wall.bulge ? on : shape.points[0]!, direction, isWall: true }];
}

/** How far to slide a wall through `origin`: into line with another corner, or else by whole steps of the grid. */
export function snapSlide(snapping: Snapping, origin: Point, normal: Point, wanted: number) {
  const { floor, reach, others = [] } = snapping;
  if (!reach) return { amount: wanted, guides: [] };
  const level = (corner: Point) => dot(minus(corner, origin), normal);
  // The wall's own line would hold it back from the small moves that most corrections are.
  const corners = [...floor.nodes.map(placeOf), ...others].filter(
    (corner) => Math.abs(level(corner)) > inUnits(floor, 0.005),
  );
  const corner = least(corners, (one) => Math.abs(level(one) - wanted) + distance(one, origin) * 1e-6, 0.7 * reach);
  if (!corner) return { amount: roundTo(wanted, gridStep(snapping)), guides: [] };
  return { amount: level(corner), guides: [[corner, plus(origin, normal, level(corner))] as Segment] };
}

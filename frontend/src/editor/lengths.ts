import type { Floor } from "../api/types";
import { changed, find } from "../plan/document";
import { setWallLength, sideResizer } from "../plan/edits/lengths";
import { setOpeningWidth } from "../plan/edits/openings";
import { roomShape, roomsOf, type Face } from "../plan/geometry/faces";
import { jambsOf } from "../plan/geometry/fittings";
import { graphOf } from "../plan/geometry/graph";
import { sidesOf } from "../plan/geometry/polygons";
import { between, directionFrom, distance, leftOf, plus, type Point, type Segment } from "../plan/geometry/vectors";
import { locate } from "../plan/geometry/walls";
import type { EditorState } from "./store";

/** A length on the plan that can be typed over. Its figure stands to the right of its line. */
export interface Length {
  line: Segment;
  /** In floor units. */
  amount: number;
  name: string;
  /** Absent for a line that only gives the scale. Gives nothing if no wall can make the change. */
  resize?: (amount: number) => Floor | undefined;
  /** What has been typed of it already. */
  typed?: string;
}

/** A room shows its sides, and a wall those sides of its rooms that it bounds. */
export function lengthsOf(floor: Floor, selection: string[]): Length[] {
  const id = selection.length === 1 ? selection[0]! : "";
  const { walls, endsAt } = graphOf(floor);
  const [room, opening, dimension] = [roomShape(floor, id), find(floor, "openings", id), find(floor, "dimensions", id)];
  if (room) return sides(floor, room.face);
  if (opening) {
    const shape = walls.get(opening.wall)!;
    const jambs = jambsOf(opening, shape);
    const line = beside(opening.swing === "right" ? [jambs[1], jambs[0]] : jambs, shape.wall.thickness / 2);
    return [{ line, amount: opening.width, name: "Width", resize: (width) => setOpeningWidth(floor, [id], width) }];
  }
  if (dimension) {
    const { start, end } = dimension;
    const resize = (amount: number) =>
      changed(floor, "dimensions", [id], { end: plus(start, directionFrom(start, end), amount) });
    return [{ line: [start, end], amount: distance(start, end), name: "Length", resize }];
  }
  const shapes = walls.has(id) ? [walls.get(id)!] : endsAt(id).map((end) => end.shape);
  const faces = roomsOf(floor)
    .map(({ face }) => face)
    .filter((face) => shapes.some(({ wall }) => face.walls.includes(wall.id)));
  const touches = (point: Point) =>
    shapes.some((shape) => locate(shape, point).distance <= shape.wall.thickness + 0.01);
  if (faces.length) return faces.flatMap((face) => sides(floor, face)).filter(({ line }) => line.some(touches));
  return shapes.map(({ wall, points, length }) => ({
    line: beside([points[0]!, points.at(-1)!], wall.thickness / 2),
    amount: length,
    name: "Length",
    resize: (amount) => setWallLength(floor, wall.id, amount),
  }));
}

function sides(floor: Floor, face: Face): Length[] {
  const arcs = face.walls.map((id) => graphOf(floor).walls.get(id)!).filter(({ wall }) => wall.bulge);
  const isStraight = (line: Segment) =>
    arcs.every((arc) => locate(arc, between(...line)).distance > arc.wall.thickness / 2 + 0.01);
  return sidesOf(face.outline[0])
    .filter(isStraight)
    .map((line) => ({
      line,
      amount: distance(...line),
      name: nameOfSide(line),
      resize: (amount) => sideResizer(floor, face, line)?.(amount),
    }));
}

/** An outline runs clockwise. */
function nameOfSide(line: Segment) {
  const [x, y] = directionFrom(...line);
  return `${Math.abs(x) > Math.abs(y) ? (x > 0 ? "Top" : "Bottom") : y > 0 ? "Right" : "Left"} side`;
}

/** Shifted to its right. */
export function beside(line: Segment, gap: number) {
  return line.map((point) => plus(point, leftOf(directionFrom(...line)), -gap)) as Segment;
}

export const LENGTH_GAP_PIXELS = 15;
const SHORTEST_PIXELS = 30;
const CLOSEST_PIXELS = 44;

/** Where two figures would overlap, the longer line keeps its own. Zooming in shows the rest. */
export function visibleLengths(floor: Floor, { selection, view }: Pick<EditorState, "selection" | "view">) {
  const lengths = lengthsOf(floor, selection).filter(({ line }) => distance(...line) * view.scale > SHORTEST_PIXELS);
  const middle = ({ line }: Length) => between(...beside(line, LENGTH_GAP_PIXELS / view.scale));
  const kept: Length[] = [];
  for (const length of lengths.toSorted((a, b) => b.amount - a.amount)) {
    if (kept.every((other) => distance(middle(other), middle(length)) * view.scale > CLOSEST_PIXELS)) kept.push(length);
  }
  return lengths.filter((length) => kept.includes(length));
}

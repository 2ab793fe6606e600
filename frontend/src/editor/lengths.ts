import type { Floor } from "../api/types";
import { changed, find, isInferred } from "../plan/document";
import { setWallLength, sideResizer } from "../plan/edits/lengths";
import { typeSide } from "../plan/edits/measuring";
import { setOpeningWidth } from "../plan/edits/openings";
import { roomAt, roomShape, roomsOf, type RoomShape } from "../plan/geometry/faces";
import { jambsOf } from "../plan/geometry/fittings";
import { graphOf } from "../plan/geometry/graph";
import { sidesOf } from "../plan/geometry/polygons";
import { between, directionFrom, distance, leftOf, plus, type Point, type Segment } from "../plan/geometry/vectors";
import { locate } from "../plan/geometry/walls";
import { editor, update, type EditorState } from "./store";

/** A length on the plan that can be typed over. Its figure stands to the right of its line. */
export interface Length {
  line: Segment;
  /** In floor units. */
  amount: number;
  name: string;
  /** Absent for a line that only gives the scale. Gives nothing if no wall can make the change. */
  resize?: (amount: number) => Floor | undefined;
  /** It is, or runs through, something that nobody has measured. */
  isInferred?: boolean;
  /** What has been typed of it already. */
  typed?: string;
}

/** For a line that is laid over the plan. */
export function lengthAlong(floor: Floor, line: Segment) {
  const points = Array.from({ length: 91 }, (_, step) => between(...line, 0.05 + step / 100));
  const isGuess =
    floor.rooms.some(isInferred) && points.some((point) => roomAt(floor, point)?.room.origin === "inferred");
  return { line, amount: distance(...line), isInferred: isGuess };
}

/** A room shows its sides, and a wall those sides of its rooms that it bounds. */
export function lengthsOf(floor: Floor, selection: string[]): Length[] {
  const id = selection.length === 1 ? selection[0]! : "";
  const { walls, endsAt } = graphOf(floor);
  const [room, opening, dimension] = [roomShape(floor, id), find(floor, "openings", id), find(floor, "dimensions", id)];
  if (room) return sides(floor, room);
  if (opening) {
    const shape = walls.get(opening.wall)!;
    const jambs = jambsOf(opening, shape);
    const line = beside(opening.swing === "right" ? [jambs[1], jambs[0]] : jambs, shape.wall.thickness / 2);
    const resize = (width: number) => setOpeningWidth(floor, [id], width);
    return [{ line, amount: opening.width, name: "Width", resize, isInferred: isInferred(opening) }];
  }
  if (dimension) {
    const { start, end } = dimension;
    const resize = (amount: number) =>
      changed(floor, "dimensions", [id], { end: plus(start, directionFrom(start, end), amount) });
    return [{ ...lengthAlong(floor, [start, end]), name: "Length", resize }];
  }
  const shapes = walls.has(id) ? [walls.get(id)!] : endsAt(id).map((end) => end.shape);
  const rooms = roomsOf(floor).filter(({ face }) => shapes.some(({ wall }) => face.walls.includes(wall.id)));
  const touches = (point: Point) =>
    shapes.some((shape) => locate(shape, point).distance <= shape.wall.thickness + 0.01);
  if (rooms.length) return rooms.flatMap((one) => sides(floor, one)).filter(({ line }) => line.some(touches));
  return shapes.map(({ wall, points, length }) => ({
    line: beside([points[0]!, points.at(-1)!], wall.thickness / 2),
    amount: length,
    name: "Length",
    resize: (amount) => setWallLength(floor, wall.id, amount),
    isInferred: isInferred(wall),
  }));
}

export const typedKey = (floor: Floor, room: string) => `${floor.id} ${room}`;

export function resizeInferred(floor: Floor, room: string, side: Segment, amount: number) {
  const [key, { typedSizes }] = [typedKey(floor, room), editor()];
  const result = typeSide(floor, room, side, amount, typedSizes[key] ?? []);
  if (result) update({ typedSizes: { ...typedSizes, [key]: result.typed } });
  return result?.floor;
}

export const whyNotResized = ({ isInferred: isGuess }: Pick<Length, "isInferred">) =>
  isGuess
    ? "That would change a measured room. If that one is wrong, correct it first."
    : "No wall closes this side. Drag its corner instead.";

function sides(floor: Floor, { room, face }: RoomShape): Length[] {
  const arcs = face.walls.map((id) => graphOf(floor).walls.get(id)!).filter(({ wall }) => wall.bulge);
  const isStraight = (line: Segment) =>
    arcs.every((arc) => locate(arc, between(...line)).distance > arc.wall.thickness / 2 + 0.01);
  return sidesOf(face.outline[0])
    .filter(isStraight)
    .map((line) => ({
      line,
      amount: distance(...line),
      name: nameOfSide(line),
      resize: (amount) =>
        isInferred(room) ? resizeInferred(floor, room.id, line, amount) : sideResizer(floor, face, line)?.(amount),
      isInferred: isInferred(room),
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

import type { Floor } from "../../api/types";
import { inUnits } from "../document";
import type { Face } from "../geometry/faces";
import { bothEnds, graphOf, nodeOf } from "../geometry/graph";
import {
  cross,
  directionFrom,
  distance,
  dot,
  least,
  placeOf,
  plus,
  scaled,
  type Point,
  type Segment,
} from "../geometry/vectors";
import { locate, stationAt, type WallShape } from "../geometry/walls";
import { GUIDING, moveCorner, normalOf, runOf, slideWalls } from "./sliding";

/** The right or lower end is the one that moves, where there is a choice. */
const isForward = ([x, y]: Point) => x + y * 1.01 > 0;

const isAcross = (shape: WallShape, direction: Point) =>
  !shape.wall.bulge && Math.abs(cross(stationAt(shape, 0).direction, direction)) > GUIDING;

/** Slides the wall that crosses a line's end, so that the line grows and its room stays closed. */
function pushed(floor: Floor, { wall }: WallShape, direction: Point, growth: number, held?: Set<string>) {
  const normal = normalOf(floor, wall.id);
  return slideWalls(
    floor,
    runOf(floor, wall.id, { passesSplits: true, held }),
    scaled(normal, growth * dot(direction, normal)),
  );
}

/** How to give a side of a room's outline another length; nothing if no wall but a `held` one closes its ends. */
export function sideResizer(floor: Floor, face: Face, side: Segment, held?: Set<string>) {
  const [from, to] = isForward(directionFrom(...side)) ? side : [side[1], side[0]];
  const walls = face.walls.filter((id) => !held?.has(id)).map((id) => graphOf(floor).walls.get(id)!);
  for (const [fixed, free] of [
    [from, to],
    [to, from],
  ] as Segment[]) {
    const direction = directionFrom(fixed, free);
    const gap = (shape: WallShape) => locate(shape, free).distance - shape.wall.thickness;
    const closing = least(
      walls.filter((shape) => isAcross(shape, direction)),
      gap,
      inUnits(floor, 0.05),
    );
    if (closing) return (length: number) => pushed(floor, closing, direction, length - distance(from, to), held);
  }
  return undefined;
}

/** Along its centre line. A loose end moves if there is one. */
export function setWallLength(floor: Floor, id: string, length: number): Floor {
  const graph = graphOf(floor);
  const shape = graph.walls.get(id)!;
  const end = least(
    bothEnds(shape),
    (one) => (graph.endsAt(nodeOf(one).id).length > 1 ? 2 : 0) + Number(isForward(one.direction)),
  )!;
  const [node, outward] = [nodeOf(end), scaled(end.direction, -1)];
  const closing = graph.endsAt(node.id).find((other) => isAcross(other.shape, outward));
  if (closing) return pushed(floor, closing.shape, outward, length - shape.length);
  return moveCorner(floor, node.id, plus(placeOf(node), outward, length - shape.length), { freely: true });
}

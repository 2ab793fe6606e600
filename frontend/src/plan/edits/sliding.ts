import type { Floor } from "../../api/types";
import { added, changed, freshId, isInferred } from "../document";
import { bothEnds, graphOf, nodeOf, otherEnd } from "../geometry/graph";
import { cross, dot, least, leftOf, minus, placeOf, plus, scaled, type Point } from "../geometry/vectors";
import { stationAt, type WallEnd } from "../geometry/walls";
import { settle } from "./settle";
import { isSeam, nodeAt, STRAIGHT } from "./walls";

/** The sine of the flattest angle at which a neighbour still guides a sliding wall's end. */
export const GUIDING = 0.3;

export function normalOf(floor: Floor, id: string) {
  const shape = graphOf(floor).walls.get(id)!;
  return leftOf(stationAt(shape, shape.length / 2).direction);
}

/**
 * What a person sees as one straight wall: it runs through T-junctions, and ends at a crossing or a deliberate split.
 * It leaves out the `held` walls, and an inferred wall takes no measured one along.
 */
export function runOf(floor: Floor, id: string, { passesSplits = false, held = new Set<string>() } = {}): string[] {
  const graph = graphOf(floor);
  const run = new Set([id]);
  const first = graph.walls.get(id)!;
  for (let end of first.wall.bulge ? [] : (bothEnds(first) as WallEnd[])) {
    for (;;) {
      const meeting = graph.endsAt(nodeOf(end).id);
      const next = meeting.find((other) => !other.shape.wall.bulge && dot(other.direction, end.direction) < -STRAIGHT);
      const sides = meeting.map((other) => cross(end.direction, other.direction));
      const isCrossing = Math.min(...sides) < -GUIDING && Math.max(...sides) > GUIDING;
      if (!next || run.has(next.shape.wall.id) || isCrossing || (!passesSplits && isSeam(floor, nodeOf(end).id))) break;
      if (held.has(next.shape.wall.id) || (isInferred(first.wall) && !isInferred(next.shape.wall))) break;
      run.add(next.shape.wall.id);
      end = otherEnd(next);
    }
  }
  return [...run];
}

/** Moves walls sideways. Their neighbours stretch at their own angles, and one that runs straight on gets a step. */
export const slideWalls = (floor: Floor, ids: string[], shift: Point) => settle(floor, slid(floor, ids, shift));

function slid(floor: Floor, ids: string[], shift: Point): Floor {
  if (!dot(shift, shift)) return floor;
  const graph = graphOf(floor);
  const moving = new Set(ids);
  const isGuess = ids.every((id) => isInferred(graph.walls.get(id)!.wall));
  const places = new Map<string, Point>();
  let edited = floor;
  for (const end of ids.flatMap((id) => bothEnds(graph.walls.get(id)!))) {
    const node = nodeOf(end);
    const others = graph.endsAt(node.id).filter(({ shape }) => !moving.has(shape.wall.id) && !shape.wall.bulge);
    const steepness = (other: WallEnd) => Math.abs(cross(other.direction, end.direction));
    const guide = end.shape.wall.bulge ? undefined : least(others, (other) => -steepness(other), -GUIDING);
    const step = guide ? scaled(guide.direction, dot(shift, shift) / dot(shift, guide.direction)) : shift;
    const place = plus(placeOf(node), step);
    const runsOn = !end.shape.wall.bulge && others.some((other) => dot(other.direction, end.direction) < -STRAIGHT);
    if (runsOn || (isGuess && wouldAlterMeasured(others, step))) {
      const corner = nodeAt(place);
      edited = changed(added(edited, "nodes", corner), "walls", [end.shape.wall.id], {
        [end.isStart ? "start" : "end"]: corner.id,
      });
      edited = added(edited, "walls", { ...end.shape.wall, id: freshId("w"), start: node.id, end: corner.id });
    } else places.set(node.id, place);
  }
  return changed(edited, "nodes", [...places.keys()], ({ id }) => ({ x: places.get(id)![0], y: places.get(id)![1] }));
}

/** A node may slide along inside a measured wall, but may not stretch, shorten or turn it. */
function wouldAlterMeasured(ends: WallEnd[], step: Point) {
  const measured = ends.filter(({ shape }) => !isInferred(shape.wall));
  const size = Math.hypot(...step);
  const isAhead = ({ direction, shape }: WallEnd) => dot(direction, step) > STRAIGHT * size && shape.length > size;
  const isBehind = ({ direction }: WallEnd) => dot(direction, step) < -STRAIGHT * size;
  return measured.length > 0 && !(measured.length === 2 && measured.some(isAhead) && measured.some(isBehind));
}

/** For a node where straight walls meet at right angles, the two runs through it. */
function squareRuns(floor: Floor, node: string): string[][] | undefined {
  const ends = graphOf(floor).endsAt(node);
  const isAlong = (end: WallEnd) => Math.abs(dot(end.direction, ends[0]!.direction)) > STRAIGHT;
  const isAcross = (end: WallEnd) => Math.abs(cross(end.direction, ends[0]!.direction)) > STRAIGHT;
  if (!ends.some(isAcross) || ends.some((end) => end.shape.wall.bulge || !(isAlong(end) || isAcross(end)))) return;
  return [isAlong, isAcross].map((lies) => [
    ...new Set(ends.filter(lies).flatMap((end) => runOf(floor, end.shape.wall.id))),
  ]);
}

/** A square corner stays square, unless it is moved `freely`. */
export function moveCorner(floor: Floor, node: string, to: Point, { freely = false } = {}): Floor {
  const runs = freely ? undefined : squareRuns(floor, node);
  if (!runs) return settle(floor, changed(floor, "nodes", [node], { x: to[0], y: to[1] }));
  const shift = minus(to, placeOf(graphOf(floor).nodes.get(node)!));
  const edited = runs.reduce((moved, run) => {
    const normal = normalOf(floor, run[0]!);
    return slid(moved, run, scaled(normal, dot(shift, normal)));
  }, floor);
  return settle(floor, edited);
}

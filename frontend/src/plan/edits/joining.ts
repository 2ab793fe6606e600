import type { Floor, Node, Wall } from "../../api/types";
import { freshId, inUnits, isInferred } from "../document";
import { graphOf } from "../geometry/graph";
import { boxAround, crossing, distance, overlap, placeOf, segmentsOf } from "../geometry/vectors";
import { hasBody, locate, type WallShape } from "../geometry/walls";

/** Things nearer than this are in the same place. */
const TOUCHING_METRES = 0.005;
const MOST_PASSES = 20;

type Pair = [WallShape, WallShape];
type Cuts = Map<WallShape, Node[]>;

/** Makes walls meet only at shared nodes. Those that are as they were `before` are taken to do so already. */
export function joinWalls(floor: Floor, before?: Floor): Floor {
  const gap = inUnits(floor, TOUCHING_METRES);
  const known = before && graphOf(before).walls;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const graph = graphOf(floor);
    const suspects = graph.shapes.filter((shape) => known?.get(shape.wall.id) !== shape);
    const done = new Set<WallShape>();
    const pairs = suspects.flatMap((shape) => {
      const box = boxAround(shape.points, gap);
      const near = graph.within(box).filter((other) => !done.has(other) && overlap(box, boxAround(other.points)));
      done.add(shape);
      return near.map((other): Pair => [shape, other]);
    });
    const others = pairs.filter(([a, b]) => a !== b);
    const next = mergeNodes(floor, pairs, gap) ?? dropDoubles(floor, others) ?? cutCrossings(floor, others, gap);
    if (!next) break;
    floor = next;
  }
  return withoutLooseParts(floor);
}

function mergeNodes(floor: Floor, pairs: Pair[], gap: number) {
  const merged = new Map<string, string>();
  const kept = (id: string): string => (merged.has(id) ? kept(merged.get(id)!) : id);
  for (const [shape, other] of pairs) {
    for (const a of [shape.start, shape.end]) {
      for (const b of [other.start, other.end]) {
        if (a !== b && distance(placeOf(a), placeOf(b)) < gap && kept(a.id) !== kept(b.id))
          merged.set(kept(a.id), kept(b.id));
      }
    }
  }
  if (!merged.size) return undefined;
  const walls = floor.walls.map((wall) =>
    merged.has(wall.start) || merged.has(wall.end) ? { ...wall, start: kept(wall.start), end: kept(wall.end) } : wall,
  );
  return { ...floor, walls: walls.filter((wall) => wall.start !== wall.end) };
}

/** Of two walls in one place, a solid one stays; else one that is not inferred; else the older. */
function dropDoubles(floor: Floor, pairs: Pair[]) {
  const dropped = new Set<Wall>();
  const rank = (wall: Wall) => 2 * Number(hasBody(wall)) - Number(isInferred(wall));
  for (const [{ wall: a }, { wall: b }] of pairs) {
    const sense = a.start === b.start && a.end === b.end ? 1 : a.start === b.end && a.end === b.start ? -1 : 0;
    if (!sense || Math.abs(a.bulge - sense * b.bulge) > 0.03) continue;
    const isFirstKept = (rank(a) - rank(b) || floor.walls.indexOf(b) - floor.walls.indexOf(a)) > 0;
    dropped.add(isFirstKept ? b : a);
  }
  return dropped.size ? { ...floor, walls: floor.walls.filter((wall) => !dropped.has(wall)) } : undefined;
}

function cutCrossings(floor: Floor, pairs: Pair[], gap: number) {
  const cuts: Cuts = new Map();
  const cut = (shape: WallShape, node: Node) => cuts.set(shape, [...(cuts.get(shape) ?? []), node]);
  for (const [a, b] of pairs) {
    for (const [shape, other] of [
      [a, b],
      [b, a],
    ] as Pair[]) {
      for (const node of [other.start, other.end]) {
        if (node !== shape.start && node !== shape.end && locate(shape, placeOf(node)).distance < gap) cut(shape, node);
      }
    }
    const ends = [a.start, a.end, b.start, b.end].map(placeOf);
    // Straight walls meet once at most, so where an end lies on the other wall, that is their joint.
    if (!a.wall.bulge && !b.wall.bulge && ends.some((end, n) => locate(n < 2 ? b : a, end).distance < gap)) continue;
    for (const first of segmentsOf(a.points)) {
      for (const second of segmentsOf(b.points)) {
        const point = crossing(first, second);
        if (!point || ends.some((end) => distance(end, point) < gap)) continue;
        const node = { id: freshId("n"), x: point[0], y: point[1] };
        cut(a, node);
        cut(b, node);
      }
    }
  }
  return cuts.size ? cutWalls(floor, cuts) : undefined;
}

/** The first piece of each wall keeps its id. Openings are left for `seatOpenings`. */
export function cutWalls(floor: Floor, cuts: Cuts): Floor {
  const graph = graphOf(floor);
  const walls = graph.shapes.flatMap((shape) => {
    const nodes = cuts.get(shape);
    if (!nodes) return shape.wall;
    const inner = [...new Set(nodes)].map((node) => ({ node, offset: locate(shape, placeOf(node)).offset }));
    const stops = [
      { node: shape.start, offset: 0 },
      ...inner.sort((a, b) => a.offset - b.offset),
      { node: shape.end, offset: shape.length },
    ];
    return stops.slice(1).map((to, index) => {
      const from = stops[index]!;
      const bulge = Math.tan((Math.atan(shape.wall.bulge) * (to.offset - from.offset)) / shape.length);
      return { ...shape.wall, id: index ? freshId("w") : shape.wall.id, start: from.node.id, end: to.node.id, bulge };
    });
  });
  const fresh = new Set([...cuts.values()].flat().filter((node) => !graph.nodes.has(node.id)));
  return { ...floor, nodes: [...floor.nodes, ...fresh], walls };
}

function withoutLooseParts(floor: Floor): Floor {
  const shapes = graphOf(floor).shapes;
  if (shapes.some((shape) => !shape.length)) {
    floor = { ...floor, walls: shapes.filter((shape) => shape.length).map((shape) => shape.wall) };
  }
  const graph = graphOf(floor);
  const nodes = floor.nodes.filter((node) => graph.endsAt(node.id).length);
  return nodes.length < floor.nodes.length ? { ...floor, nodes } : floor;
}

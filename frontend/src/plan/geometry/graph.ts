import Flatbush from "flatbush";

import type { Floor, Node } from "../../api/types";
import { memoised } from "../memo";
import { boxAround, directionFrom, placeOf, type Box, type Point } from "./vectors";
import { outerCorner, wallShape, type WallEnd, type WallShape } from "./walls";

/** A floor's walls, with what is needed to walk and search them. */
export class Graph {
  readonly nodes;
  readonly shapes: WallShape[];
  readonly walls = new Map<string, WallShape>();
  #index: Flatbush | undefined;

  constructor(nodes: Floor["nodes"], walls: Floor["walls"]) {
    this.nodes = new Map(nodes.map((node) => [node.id, node]));
    this.shapes = walls.map((wall) => wallShape(wall, this.nodes.get(wall.start)!, this.nodes.get(wall.end)!));
    for (const shape of this.shapes) this.walls.set(shape.wall.id, shape);
  }

  /** The walls that may reach into a box. */
  within(box: Box): WallShape[] {
    if (!this.shapes.length) return [];
    if (!this.#index) {
      this.#index = new Flatbush(this.shapes.length);
      for (const shape of this.shapes) this.#index.add(...shape.box);
      this.#index.finish();
    }
    return this.#index.search(...box).map((index) => this.shapes[index]!);
  }

  near = (point: Point, reach: number) => this.within(boxAround([point], reach));

  /** In order of their angle. */
  endsAt = (node: string) => endsOf(this).get(node) ?? [];
}

const graphs = memoised((nodes: Floor["nodes"]) => memoised((walls: Floor["walls"]) => new Graph(nodes, walls)));

export const graphOf = (floor: Pick<Floor, "nodes" | "walls">) => graphs(floor.nodes)(floor.walls);

/** A wall's start and its end, each with its angle. */
export const bothEnds = memoised((shape: WallShape) =>
  [true, false].map((isStart) => {
    const direction = directionFrom(shape.points.at(isStart ? 0 : -1)!, shape.points.at(isStart ? 1 : -2)!);
    return { shape, isStart, direction, angle: Math.atan2(direction[1], direction[0]) };
  }),
);

export const nodeOf = (end: WallEnd) => (end.isStart ? end.shape.start : end.shape.end);
export const otherEnd = (end: WallEnd): WallEnd => bothEnds(end.shape)[end.isStart ? 1 : 0]!;

const endsOf = memoised((graph: Graph): Map<string, WallEnd[]> => {
  const ends = new Map<string, ReturnType<typeof bothEnds>>();
  for (const shape of graph.shapes) {
    for (const end of bothEnds(shape)) {
      const meeting = ends.get(nodeOf(end).id);
      if (meeting) meeting.splice(meeting.findLastIndex((other) => other.angle < end.angle) + 1, 0, end);
      else ends.set(nodeOf(end).id, [end]);
    }
  }
  return ends;
});

export const cornerAt = (graph: Graph, node: Node) => outerCorner(placeOf(node), graph.endsAt(node.id));

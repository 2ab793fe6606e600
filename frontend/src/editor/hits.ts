import type { Floor } from "../api/types";
import { notesOf, type Layer } from "../plan/document";
import { roomAt, roomsOf } from "../plan/geometry/faces";
import { boxOutline, inBoxFrame, jambsOf, reachOf, type Placed } from "../plan/geometry/fittings";
import { graphOf } from "../plan/geometry/graph";
import { distance, isInBox, least, nearestOn, placeOf, type Box, type Point } from "../plan/geometry/vectors";
import { locate, stationAt } from "../plan/geometry/walls";

export interface Hit {
  id: string;
  layer: Layer;
  isRoomLabel?: boolean;
}

/** The topmost thing within `reach` of a point. */
export function hitAt(floor: Floor, point: Point, reach: number): Hit | undefined {
  const graph = graphOf(floor);
  const near = graph.near(point, reach);
  const node = least(
    near.flatMap(({ start, end }) => [start, end]),
    (one) => distance(placeOf(one), point),
    reach,
  );
  if (node) return { id: node.id, layer: "nodes" };

  // Only a thin wall gets much of a margin, so that the inside of a narrow room can still be hit.
  const shape = least(
    near,
    (one) => locate(one, point).distance - Math.max(one.wall.thickness / 2, reach / 2),
    reach / 4,
  );
  if (shape) {
    const { offset } = locate(shape, point);
    const opening = floor.openings.findLast((one) => {
      if (one.wall !== shape.wall.id) return false;
      const [from, to] = reachOf(one, shape);
      return from <= offset && offset <= to;
    });
    return opening ? { id: opening.id, layer: "openings" } : { id: shape.wall.id, layer: "walls" };
  }

  const { labels, dimensions } = notesOf(floor);
  const label = labels.findLast((one) => covers(one, point, reach / 2));
  if (label) return { id: label.id, layer: "labels" };
  const dimension = least(dimensions, ({ start, end }) => distance(nearestOn([start, end], point), point), reach);
  if (dimension) return { id: dimension.id, layer: "dimensions" };

  const room = roomAt(floor, point)?.room;
  const isRoomLabel = room && covers({ ...room, centre: room.anchor, width: 0, depth: 0, angle: 0 }, point, 2 * reach);
  const symbol = least(
    floor.symbols.filter((one) => covers(one, point, 0)),
    (one) => one.width * one.depth,
  );
  if (symbol && !isRoomLabel) return { id: symbol.id, layer: "symbols" };
  return room && { id: room.id, layer: "rooms", isRoomLabel };
}

function covers(box: Placed, point: Point, margin: number) {
  const [x, y] = inBoxFrame(box, point);
  return Math.abs(x) <= box.width / 2 + margin && Math.abs(y) <= box.depth / 2 + margin;
}

/** The ids of all that lies in a box. A wall may stick out, since its ends are buried in other walls. */
export function idsWithin(floor: Floor, box: Box): string[] {
  const graph = graphOf(floor);
  const { labels, dimensions } = notesOf(floor);
  const outlines: (readonly [string, Point[]])[] = [
    ...graph.shapes.map((shape): [string, Point[]] => [
      shape.wall.id,
      [0.25, 0.5, 0.75].map((share) => stationAt(shape, share * shape.length).point),
    ]),
    ...floor.openings.map((opening) => [opening.id, jambsOf(opening, graph.walls.get(opening.wall)!)] as const),
    ...roomsOf(floor).map(({ room, face }) => [room.id, face.polygon[0]] as const),
    ...[...floor.symbols, ...labels].map((one) => [one.id, boxOutline(one)] as const),
    ...dimensions.map(({ id, start, end }): [string, Point[]] => [id, [start, end]]),
  ];
  return outlines.filter(([, points]) => points.every((point) => isInBox(box, point))).map(([id]) => id);
}

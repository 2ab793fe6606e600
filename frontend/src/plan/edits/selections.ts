/** Edits that take any mixture of elements. */

import type { Floor } from "../../api/types";
import { among, blankFloor, boundsOf, changed, freshId, isEstimated, isInferred, LAYERS } from "../document";
import { roomShape } from "../geometry/faces";
import { graphOf } from "../geometry/graph";
import { similarity } from "../geometry/matrix";
import { dot, middleOfBox, placeOf, plus, scaled, type Point } from "../geometry/vectors";
import { stationAt } from "../geometry/walls";
import { changeBoxes } from "./fittings";
import { transformed } from "./floors";
import { moveOpening, placeOpening } from "./openings";
import { borrowed, hasSameScale } from "./scale";
import { settle } from "./settle";
import { moveCorner, normalOf, runOf, slideWalls } from "./sliding";
import { deleteWalls, joinable, joinAt } from "./walls";

/** The walls among the ids, with those of the rooms among them. */
export function wallsAmong(floor: Floor, ids: string[]) {
  const round = among(floor, "rooms", ids).flatMap((room) => roomShape(floor, room.id)?.face.walls ?? []);
  return among(floor, "walls", [...ids, ...round]);
}

/** One wall, corner or opening moves as it does when dragged. Several things move as a block. */
export function moveElements(floor: Floor, ids: string[], shift: Point): Floor {
  const graph = graphOf(floor);
  const only = ids.length === 1 ? ids[0]! : "";
  if (graph.nodes.has(only)) return moveCorner(floor, only, plus(placeOf(graph.nodes.get(only)!), shift));
  if (graph.walls.has(only)) {
    const normal = normalOf(floor, only);
    return slideWalls(floor, runOf(floor, only), scaled(normal, dot(shift, normal)));
  }
  const walls = wallsAmong(floor, ids);
  const nodes = among(floor, "nodes", [...ids, ...walls.flatMap((wall) => [wall.start, wall.end])]).map(({ id }) => id);
  let edited = changeBoxes(floor, ids, (box) => ({ centre: plus(box.centre, shift) }));
  edited = changed(edited, "dimensions", ids, ({ start, end }) => ({
    start: plus(start, shift),
    end: plus(end, shift),
  }));
  if (!nodes.length) {
    return among(floor, "openings", ids).reduce(
      (moved, { id, wall, offset }) =>
        moveOpening(moved, id, plus(stationAt(graph.walls.get(wall)!, offset).point, shift)),
      edited,
    );
  }
  edited = changed(edited, "rooms", ids, ({ anchor }) => ({ anchor: plus(anchor, shift) }));
  return settle(
    floor,
    changed(edited, "nodes", nodes, ({ x, y }) => ({ x: x + shift[0], y: y + shift[1] })),
  );
}

/** A room's walls stay, around an empty space. A corner goes by joining its two walls, or else with all its walls. */
export function deleteElements(floor: Floor, ids: string[]): Floor {
  const gone = new Set(ids);
  const without = <T extends { id: string }>(elements: T[]) => elements.filter(({ id }) => !gone.has(id));
  const { openings, rooms, symbols, labels, dimensions } = floor;
  let rest = {
    ...floor,
    openings: without(openings),
    rooms: without(rooms),
    symbols: without(symbols),
    labels: without(labels),
    dimensions: without(dimensions),
  };
  const walls = among(floor, "walls", ids).map(({ id }) => id);
  if (walls.length) rest = deleteWalls(rest, walls);
  for (const { id } of among(rest, "nodes", ids)) {
    rest = joinable(rest, id)
      ? joinAt(rest, id)
      : deleteWalls(
          rest,
          graphOf(rest)
            .endsAt(id)
            .map((end) => end.shape.wall.id),
        );
  }
  return rest;
}

/** A floor of its own that holds the elements. A room comes with its walls, and a wall with its openings. */
export function copyElements(floor: Floor, ids: string[]): Floor {
  const rooms = among(floor, "rooms", ids);
  const guessed = rooms.filter(isInferred).map(({ id }) => id);
  const known = new Set(
    wallsAmong(
      floor,
      ids.filter((id) => !guessed.includes(id)),
    ),
  );
  // Nobody has measured an inferred room, wherever its copy goes, and its walls carry that to all that they enclose.
  const walls = wallsAmong(floor, ids).map((wall) =>
    known.has(wall) ? wall : { ...wall, origin: "inferred" as const },
  );
  return {
    ...blankFloor(),
    id: floor.id,
    scale: floor.scale,
    source: floor.source,
    nodes: among(
      floor,
      "nodes",
      walls.flatMap((wall) => [wall.start, wall.end]),
    ),
    walls,
    openings: floor.openings.filter(
      (opening) => ids.includes(opening.id) || walls.some((wall) => wall.id === opening.wall),
    ),
    rooms: rooms.map((room) => ({ ...room, is_proposed: false })),
    symbols: among(floor, "symbols", ids),
    labels: among(floor, "labels", ids),
    dimensions: among(floor, "dimensions", ids),
  };
}

export function middleOfCopy(copy: Floor): Point | undefined {
  const bounds = boundsOf(copy);
  return bounds && middleOfBox(bounds);
}

/**
 * At its true size, with its middle at a point. An opening without its wall goes on the wall nearest to there.
 *
 * A floor has one scale, so guessed lengths can only join the same guess, or bring it to a blank floor. Anywhere else
 * they would pass as measured, at once or when that floor's scale is set, and this gives nothing.
 */
export function pasteElements(floor: Floor, copy: Floor, at: Point) {
  if (!isEstimated(copy) || !hasLengths(copy) || hasSameScale(floor, copy)) return pasteAt(floor, copy, at);
  if (floor.source || hasLengths(floor)) return undefined;
  const zoom = floor.scale.metres_per_unit / copy.scale.metres_per_unit;
  const guessed = { ...transformed(floor, similarity([0, 0], [0, 0], zoom)), scale: borrowed(copy.scale) };
  return pasteAt(guessed, copy, scaled(at, zoom));
}

const hasLengths = ({ walls, dimensions }: Floor) => walls.length + dimensions.length > 0;

function pasteAt(floor: Floor, copy: Floor, at: Point) {
  const zoom = copy.scale.metres_per_unit / floor.scale.metres_per_unit;
  const moved = transformed(copy, similarity(middleOfCopy(copy) ?? at, at, zoom));
  const names = new Map(LAYERS.flatMap((layer) => moved[layer].map(({ id }) => [id, freshId(layer[0]!)])));
  const renamed = <T extends { id: string }>(element: T) => ({ ...element, id: names.get(element.id)! });
  const loose = moved.openings.filter((opening) => !names.has(opening.wall));
  const openings = moved.openings.filter((opening) => !loose.includes(opening));
  const pasted = settle(floor, {
    ...floor,
    nodes: [...floor.nodes, ...moved.nodes.map(renamed)],
    walls: [
      ...floor.walls,
      ...moved.walls.map((wall) => ({ ...renamed(wall), start: names.get(wall.start)!, end: names.get(wall.end)! })),
    ],
    openings: [
      ...floor.openings,
      ...openings.map((opening) => ({ ...renamed(opening), wall: names.get(opening.wall)! })),
    ],
    rooms: [...floor.rooms, ...moved.rooms.map(renamed)],
    symbols: [...floor.symbols, ...moved.symbols.map(renamed)],
    labels: [...floor.labels, ...moved.labels.map(renamed)],
    dimensions: [...floor.dimensions, ...moved.dimensions.map(renamed)],
  });
  const ids = [...names].filter(([id]) => !copy.nodes.some((node) => node.id === id)).map(([, id]) => id);
  return { floor: loose.reduce((result, opening) => placeOpening(result, renamed(opening), at), pasted), ids };
}

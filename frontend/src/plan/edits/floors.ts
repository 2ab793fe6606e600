import type { Floor, Plan } from "../../api/types";
import { blankFloor, freshId } from "../document";
import type { Placed } from "../geometry/fittings";
import { apply, compose, inverse, similarity, type Matrix } from "../geometry/matrix";
import { boxAround, degreesOf, middleOfBox, placeOf, type Point } from "../geometry/vectors";
import { borrowed, withScaleKept } from "./scale";
import { tidy } from "./settle";

export const MAX_FLOORS = 60;

/** Turned, zoomed and shifted in its units. It still lies over the same pixels of its image. */
export function transformed(floor: Floor, matrix: Matrix): Floor {
  const [zoom, turn] = [Math.hypot(matrix[0], matrix[2]), degreesOf([matrix[0], matrix[2]])];
  const moved = (point: Point) => apply(matrix, point);
  const box = <T extends Placed>(one: T): T => ({
    ...one,
    centre: moved(one.centre),
    width: one.width * zoom,
    depth: one.depth * zoom,
    angle: (one.angle + turn) % 360,
  });
  return {
    ...floor,
    source: floor.source && { ...floor.source, transform: compose(floor.source.transform, inverse(matrix)) },
    datum: floor.datum && moved(floor.datum),
    boundary: floor.boundary && floor.boundary.map(moved),
    rejected: floor.rejected.map((room) => ({ ...room, outline: room.outline.map(moved) })),
    nodes: floor.nodes.map((node) => ({ id: node.id, x: moved(placeOf(node))[0], y: moved(placeOf(node))[1] })),
    walls: floor.walls.map((wall) => ({ ...wall, thickness: wall.thickness * zoom })),
    openings: floor.openings.map((opening) => ({
      ...opening,
      offset: opening.offset * zoom,
      width: opening.width * zoom,
    })),
    rooms: floor.rooms.map((room) => ({ ...room, anchor: moved(room.anchor) })),
    symbols: floor.symbols.map(box),
    labels: floor.labels.map(box),
    dimensions: floor.dimensions.map((dimension) => ({
      ...dimension,
      start: moved(dimension.start),
      end: moved(dimension.end),
    })),
  };
}

/** Floors that nobody has lined up are centred on one another. */
export function datumOf(floor: Floor): Point {
  if (floor.datum || !floor.nodes.length) return floor.datum ?? [0, 0];
  return middleOfBox(boxAround(floor.nodes.map(placeOf)));
}

/** From one floor's units to another's, as they stand in the building. */
export function stacking(from: Floor, to: Floor): Matrix {
  return similarity(datumOf(from), datumOf(to), from.scale.metres_per_unit / to.scale.metres_per_unit);
}

export const turnFloor = (floor: Floor) => transformed(floor, similarity(datumOf(floor), datumOf(floor), 1, 90));

/** Fixes how the floors line up, so that later edits to their outlines do not shift them. */
export function pinned(plan: Plan): Plan {
  return { ...plan, floors: plan.floors.map((floor) => (floor.datum ? floor : { ...floor, datum: datumOf(floor) })) };
}

/** It is drawn over the floor below, so it takes that one's scale, and follows it from then on. */
export function addBlankFloor(plan: Plan): Plan {
  const { floors } = pinned(plan);
  const below = floors.at(-1)!;
  return { ...plan, floors: [...floors, { ...blankFloor(), datum: below.datum, scale: borrowed(below.scale) }] };
}

/** On top, or in the place of a floor. */
export function addFloors(plan: Plan, floors: Floor[], replacing?: string): Plan {
  const fresh = floors.map((floor) => ({ ...tidy(floor), id: freshId("f") }));
  const index = plan.floors.findIndex((floor) => floor.id === replacing);
  if (index < 0) return { ...plan, floors: [...plan.floors, ...fresh] };
  const { name, ceiling_metres } = plan.floors[index]!;
  const [first, ...others] = fresh.map((floor) => withScaleKept(floor, plan.floors[index]!));
  return {
    ...plan,
    floors: plan.floors.toSpliced(index, 1, { ...first!, name: name || first!.name, ceiling_metres }, ...others),
  };
}

export function moveFloor(plan: Plan, index: number, to: number): Plan {
  return { ...plan, floors: plan.floors.toSpliced(index, 1).toSpliced(to, 0, plan.floors[index]!) };
}

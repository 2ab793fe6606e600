import type { Floor, Room } from "../../api/types";
import { changed, isInferred } from "../document";
import { withoutDoubts } from "../doubts";
import { facesIn, roomShape, roomsOf, type Face, type RoomShape } from "../geometry/faces";
import { graphOf } from "../geometry/graph";
import { contains } from "../geometry/polygons";
import type { Point } from "../geometry/vectors";
import { deleteWalls } from "./walls";

/** Giving a proposed room a type or a name accepts it, or completing again would throw that work away. */
export function retype(floor: Floor, ids: string[], type: Room["type"]): Floor {
  return changed(withoutDoubts(floor, "unsure_type", ids), "rooms", ids, (room) => ({
    type,
    is_proposed: false,
    confidence: isInferred(room) && room.type !== type ? null : room.confidence,
  }));
}

export const rename = (floor: Floor, id: string, name: string) =>
  changed(floor, "rooms", [id], { name, is_proposed: false });

export function neighboursOf(floor: Floor, { face }: RoomShape) {
  return roomsOf(floor).filter(
    (other) => other.face !== face && other.face.walls.some((id) => face.walls.includes(id)),
  );
}

/** The walls that have one of these rooms on each side. */
export function wallsBetween(floor: Floor, ids: string[]) {
  const walls = ids.flatMap((id) => roomShape(floor, id)?.face.walls ?? []);
  return walls.filter((id, index) => walls.indexOf(id) < index);
}

export const mergeRooms = (floor: Floor, ids: string[]) => deleteWalls(floor, wallsBetween(floor, ids));

/** A label that is dragged out of its room stays where it was. */
export function moveLabel(floor: Floor, id: string, anchor: Point): Floor | undefined {
  const shape = roomShape(floor, id);
  return shape && contains(shape.face.outline, anchor) ? changed(floor, "rooms", [id], { anchor }) : undefined;
}

/** The ids of a room's walls, doors, windows and furniture. */
export function partsOf(floor: Floor, { face }: RoomShape) {
  const openings = floor.openings.filter((opening) => face.walls.includes(opening.wall));
  const symbols = floor.symbols.filter((symbol) => contains(face.polygon, symbol.centre));
  return [...face.walls, ...[...openings, ...symbols].map(({ id }) => id)];
}

/** A face that is no room, such as a shaft, has no id. It is selected by one made of its walls'. */
export const idOfSpace = (face: Face) => `space of ${face.walls.toSorted().join()}`;

export function emptySpaces(floor: Floor) {
  const claimed = new Set(roomsOf(floor).map(({ face }) => face));
  return facesIn(graphOf(floor)).filter((face) => !claimed.has(face));
}

export function spaceAmong(floor: Floor, [id, other]: string[]) {
  return id?.startsWith("space of") && !other ? emptySpaces(floor).find((face) => idOfSpace(face) === id) : undefined;
}

import type { Floor, Room } from "../../api/types";
import { byUser, inUnits, isInferred, squareMetres } from "../document";
import { faceAt, facesIn, middleOf, roomsOf, type Face } from "../geometry/faces";
import { graphOf } from "../geometry/graph";
import { contains, sharedArea } from "../geometry/polygons";
import { distance, overlap } from "../geometry/vectors";

const SMALLEST_SQUARE_METRES = 0.05;
/** A label this near to its room's middle has not been placed by hand, and stays in the middle. */
const CENTRED_METRES = 0.1;

/** Inferred, but in part the user's work, so completing again keeps it. */
const REWORKED = { origin: "inferred", confidence: null, is_proposed: false } as const;

export const hasInferredWall = (floor: Floor, face: Face) =>
  face.walls.some((id) => isInferred(graphOf(floor).walls.get(id)!.wall));

export function newRoom(floor: Floor, face: Face): Room {
  const room: Room = { ...byUser("r"), anchor: middleOf(face), type: "other", name: "", is_proposed: false };
  return hasInferredWall(floor, face) ? { ...room, ...REWORKED } : room;
}

/**
 * Gives each face its room after the walls have changed. When a room is split or two are joined, the larger part keeps
 * the id, name and type. A face that was no room, such as a shaft, stays none.
 *
 * A room is inferred from then on if it is cut from an inferred one, takes one in, or comes to have an inferred wall.
 */
export function followRooms(before: Floor, floor: Floor): Room[] {
  const rooms = new Map(floor.rooms.map((room) => [room.id, room]));
  const formerRooms = new Map(roomsOf(before).map(({ room, face }) => [face, room]));
  const isRoomy = (face: Face) => squareMetres(floor, face.area) >= SMALLEST_SQUARE_METRES;
  const gone = new Set(facesIn(graphOf(before)).filter((face) => formerRooms.has(face) || isRoomy(face)));
  const fresh = new Set(facesIn(graphOf(floor)));
  const kept = new Map<string, Room>();
  const changedFaces = new Map<string, Face>();

  function inherit(from: Face, face: Face) {
    if (!gone.has(from) || !fresh.has(face)) return;
    gone.delete(from);
    fresh.delete(face);
    const former = formerRooms.get(from);
    const room = former && rooms.get(former.id);
    if (!room) return;
    const isCentred = () => distance(former.anchor, middleOf(from)) < inUnits(floor, CENTRED_METRES);
    const stays = from === face || (!isCentred() && contains(face.outline, room.anchor));
    kept.set(room.id, stays ? room : { ...room, anchor: middleOf(face) });
    if (from !== face) changedFaces.set(room.id, face);
  }

  for (const face of fresh) inherit(face, face);
  const wallsRound = (face: Face) => face.walls.toSorted().join();
  const byWalls = new Map([...gone].map((face) => [wallsRound(face), face]));
  for (const face of fresh) if (byWalls.has(wallsRound(face))) inherit(byWalls.get(wallsRound(face))!, face);
  const overlaps = [...gone]
    .flatMap((from) => [...fresh].filter((face) => overlap(from.box, face.box)).map((face) => ({ from, face })))
    .map((pair) => ({
      ...pair,
      isRoom: formerRooms.has(pair.from),
      area: sharedArea(pair.from.polygon, pair.face.polygon),
    }))
    .filter(({ area }) => squareMetres(floor, area) > 1e-3)
    .sort((a, b) => Number(b.isRoom) - Number(a.isRoom) || b.area - a.area);
  for (const { from, face } of overlaps) inherit(from, face);
  for (const room of floor.rooms) {
    const face = fresh.size && !kept.has(room.id) && faceAt(floor, room.anchor);
    if (!face || !fresh.delete(face)) continue;
    kept.set(room.id, room);
    changedFaces.set(room.id, face);
  }

  const wasInferred = (from: Face) => formerRooms.get(from)?.origin === "inferred";
  const cutFromInferred = overlaps.filter(({ from, face }) => fresh.has(face) && wasInferred(from));
  const merges = [...gone].flatMap((from) => overlaps.find((pair) => pair.from === from && pair.isRoom) ?? []);
  for (const [id, face] of changedFaces) {
    const room = kept.get(id)!;
    const takenIn = merges.filter((pair) => pair.face === face).map(({ from }) => from);
    const isReworked = isInferred(room)
      ? takenIn.length || cutFromInferred.some(({ from }) => formerRooms.get(from)!.id === id)
      : takenIn.some(wasInferred) || hasInferredWall(floor, face);
    if (isReworked) kept.set(id, { ...room, ...REWORKED });
  }
  const made = [...fresh].filter(isRoomy).map((face) => ({
    ...newRoom(floor, face),
    ...(cutFromInferred.some((pair) => pair.face === face) && REWORKED),
  }));
  return [...floor.rooms.flatMap((room) => kept.get(room.id) ?? []), ...made];
}

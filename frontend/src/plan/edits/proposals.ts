/** The life of a room that completion proposes. Nothing here makes it measured. */

import type { Floor, Opening } from "../../api/types";
import { changed, isInferred, measuredRooms, proposedRooms, squareMetres } from "../document";
import { roomsOf, type RoomShape } from "../geometry/faces";
import { isDoor, passagesOf, roomsByWall } from "../geometry/passages";
import { cornersOf } from "../geometry/vectors";
import { tidy } from "./settle";
import { deleteWalls } from "./walls";

/** As the server's limits. */
export const MOST_CORNERS = 200;
const MOST_REJECTED = 200;
const SMALLEST_REJECTED_SQUARE_METRES = 0.1;

/** `completed` is `floor` with more rooms, as the server gives it. */
export function withProposals(floor: Floor, completed: Floor, newRooms: string[]): Floor {
  const { nodes, walls, openings, rooms } = completed;
  return changed(tidy({ ...floor, nodes, walls, openings, rooms }), "rooms", newRooms, { is_proposed: true });
}

export const accept = (floor: Floor, ids: string[]) => changed(floor, "rooms", ids, { is_proposed: false });

export const withoutProposals = (floor: Floor) => withoutRooms(floor, proposedRooms(floor));

/** Removes inferred rooms, and remembers them, so that they are not proposed again. */
export function reject(floor: Floor, ids: string[]): Floor {
  const rooms = roomsOf(floor).filter(({ room }) => isInferred(room) && ids.includes(room.id));
  const rejected = rooms
    .filter(({ face }) => squareMetres(floor, face.area) > SMALLEST_REJECTED_SQUARE_METRES)
    .map(({ room, face: { polygon, box } }) => ({
      type: room.type,
      outline: polygon[0].length > MOST_CORNERS ? cornersOf(box) : polygon[0],
    }));
  return { ...withoutRooms(floor, rooms), rejected: [...floor.rejected, ...rejected].slice(-MOST_REJECTED) };
}

/** With the inferred walls and doors that only they needed. */
function withoutRooms(floor: Floor, shapes: RoomShape[]): Floor {
  if (!shapes.length) return floor;
  const round = new Set(shapes.flatMap(({ face }) => face.walls));
  const doors = floor.openings.filter((opening) => isInferred(opening) && isDoor(opening) && round.has(opening.wall));
  const bare = {
    ...floor,
    rooms: floor.rooms.filter((room) => !shapes.some((shape) => shape.room === room)),
    openings: floor.openings.filter((opening) => !doors.includes(opening)),
  };
  const rest = { ...bare, openings: [...bare.openings, ...onlyWaysIn(bare, doors)] };
  const unused = floor.walls.filter(
    (wall) => isInferred(wall) && round.has(wall.id) && !roomsByWall(rest).has(wall.id),
  );
  return deleteWalls(
    rest,
    unused.map(({ id }) => id),
  );
}

/** Of the doors, one for each group of rooms that cannot be reached from a measured room. */
function onlyWaysIn(floor: Floor, doors: Opening[]) {
  const passages = passagesOf(floor);
  const reached = new Set<string>();

  function enter(room: string) {
    if (reached.has(room)) return;
    reached.add(room);
    passages.get(room)?.forEach(enter);
  }

  for (const { room } of measuredRooms(floor)) enter(room.id);
  return doors.filter((door) => {
    const room = roomsByWall(floor).get(door.wall)?.[0];
    const isNeeded = room !== undefined && !reached.has(room);
    if (isNeeded) enter(room);
    return isNeeded;
  });
}

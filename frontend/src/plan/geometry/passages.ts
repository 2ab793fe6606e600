import type { Floor, Opening } from "../../api/types";
import { memoised } from "../memo";
import { roomsOf } from "./faces";

/** The ids of the rooms on each wall's two sides, by the wall's id. */
export const roomsByWall = memoised((floor: Floor) => {
  const rooms = new Map<string, string[]>();
  for (const { room, face } of roomsOf(floor))
    for (const wall of face.walls) rooms.set(wall, [...(rooms.get(wall) ?? []), room.id]);
  return rooms;
});

export const isDoor = ({ kind }: Opening) => kind === "door";

/** Those with a room on one side only. A front door leads outside. */
export function doorsToNowhere(floor: Floor) {
  return floor.openings.filter(
    (opening) =>
      isDoor(opening) && opening.door_type !== "entrance" && roomsByWall(floor).get(opening.wall)?.length === 1,
  );
}

/** For each room, the rooms that a door or a divider leads to. */
export function passagesOf(floor: Floor) {
  const dividers = floor.walls.filter(({ kind }) => kind === "divider").map(({ id }) => id);
  const passages = new Map<string, string[]>();
  for (const wall of [...dividers, ...floor.openings.filter(isDoor).map((door) => door.wall)]) {
    const rooms = roomsByWall(floor).get(wall) ?? [];
    for (const room of rooms) passages.set(room, [...(passages.get(room) ?? []), ...rooms]);
  }
  return passages;
}

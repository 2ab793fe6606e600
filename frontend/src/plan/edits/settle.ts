import type { Floor } from "../../api/types";
import { followRooms } from "./following";
import { joinWalls } from "./joining";
import { seatOpenings } from "./seating";

/** Ends every change to nodes or walls: crossing walls join, and openings and rooms follow. */
export function settle(before: Floor, edited: Floor): Floor {
  const joined = joinWalls(edited, before);
  return { ...joined, openings: seatOpenings(before, edited, joined), rooms: followRooms(before, joined) };
}

/** For a floor from elsewhere, whose walls may cross or touch with no node. */
export function tidy(floor: Floor): Floor {
  const joined = joinWalls(floor);
  return joined === floor ? floor : { ...joined, openings: seatOpenings(floor, floor, joined) };
}

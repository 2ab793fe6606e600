import { useQuery } from "@tanstack/react-query";

import { configQuery } from "../api/session";
import type { DrawnRoom } from "../api/types";

export function useRoomColour() {
  const styles = useQuery(configQuery).data?.room_styles;
  return (room: DrawnRoom) => styles?.[room.type]?.colour;
}

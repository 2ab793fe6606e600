import type { DrawnFloor } from "../../api/types";
import { formatArea } from "../../plan/format";
import classes from "../Canvas.module.css";
import { magnification, transformPoint, type Viewport } from "../viewport";

/** The screen pixels that a label takes up. */
const LABEL = { width: 62, height: 36 };

/** Page text, so that it stays sharp and one size at any zoom. A room too small shows its label when it is active. */
export function RoomLabels({ floor, view, activeRoom }: { floor: DrawnFloor; view: Viewport; activeRoom?: string }) {
  const zoom = view.scale * magnification(floor.to_page);
  return floor.rooms.map((room) => {
    const [width, height] = room.label_space;
    const fits = width * zoom >= LABEL.width && height * zoom >= LABEL.height;
    if (!fits && room.id !== activeRoom) return null;
    const [x, y] = transformPoint(floor.to_page, room.anchor);
    const place = { left: x * view.scale + view.x, top: y * view.scale + view.y };
    return (
      <div key={room.id} className={classes.label} style={place} data-active={room.id === activeRoom} aria-hidden>
        <b>{room.name}</b>
        {formatArea(room.square_metres, floor.scale_source === "estimated")}
      </div>
    );
  });
}

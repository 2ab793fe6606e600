import type { Floor } from "../../api/types";
import { inferredRooms, inUnits } from "../../plan/document";
import { METRES_PER_FOOT } from "../../plan/format";
import { roomsOf, type Face } from "../../plan/geometry/faces";
import type { Segment } from "../../plan/geometry/vectors";
import type { EditorState } from "../store";
import { toFloor } from "../viewport";
import { facePath, pathOf } from "./paths";
import { MUTED, type Pen } from "./pen";

const CLOSEST_LINES_PIXELS = 24;
const HATCH_PIXELS = 13;

/** What lies under the source image: the grid, and the rooms' colours. */
export function paintGround(pen: Pen, floor: Floor, { view, size, units, config }: EditorState) {
  let step = inUnits(floor, units === "metric" ? 1 : METRES_PER_FOOT);
  while (step * view.scale < CLOSEST_LINES_PIXELS) step *= 5;
  const [[left, top], [right, bottom]] = [toFloor(view, [0, 0]), toFloor(view, [size.width, size.height])];
  const lines: Segment[] = [];
  for (let x = Math.ceil(left / step) * step; x < right; x += step)
    lines.push([
      [x, top],
      [x, bottom],
    ]);
  for (let y = Math.ceil(top / step) * step; y < bottom; y += step)
    lines.push([
      [left, y],
      [right, y],
    ]);
  pen.stroke(pathOf(lines, false), "#eeece7");
  for (const { room, face } of roomsOf(floor))
    if (pen.sees(face.box)) pen.fill(facePath(face), config.room_styles[room.type]!.colour);
  for (const { face } of inferredRooms(floor)) if (pen.sees(face.box)) hatch(pen, face);
}

/** The lines are tied to the floor's origin, so that they run on from room to room. */
function hatch(pen: Pen, face: Face) {
  const [[left, top, right, bottom], step] = [face.box, HATCH_PIXELS * pen.pixel];
  const lines: Segment[] = [];
  for (let sum = Math.ceil((left + top) / step) * step; sum < right + bottom; sum += step)
    lines.push([
      [sum - top, top],
      [sum - bottom, bottom],
    ]);
  pen.context.save();
  pen.context.clip(facePath(face), "evenodd");
  pen.stroke(pathOf(lines, false), `${MUTED}66`);
  pen.context.restore();
}

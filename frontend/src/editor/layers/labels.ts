import type { Config, Floor } from "../../api/types";
import { isInferred, roomName } from "../../plan/document";
import { formatShare } from "../../plan/format";
import { roomAt, roomsOf } from "../../plan/geometry/faces";
import { boxOutline } from "../../plan/geometry/fittings";
import { contains } from "../../plan/geometry/polygons";
import { boxAround, overlap } from "../../plan/geometry/vectors";
import { INK } from "../../theme";
import { figuresOf } from "../figures";
import { FAINT_IMAGE, shownOpacity, type EditorState } from "../store";
import { labelBox, symbolBox } from "./damage";
import { pathOf } from "./paths";
import type { Pen } from "./pen";

const SIZES = [13, 11, 9];
const LINE_HEIGHT = 1.25;
const AREA_INK = "#46505c";

/** Covers the picture's own room names and sizes, which would show through round ours. */
export function coverPrintedLabels(pen: Pen, floor: Floor, config: Config) {
  for (const label of floor.labels) {
    if (label.origin !== "recognised" || (label.type !== "room_name" && label.type !== "size")) continue;
    const outline = boxOutline({ ...label, width: label.width + label.depth / 2 });
    const shape = roomAt(floor, label.centre);
    if (shape && outline.every((corner) => contains(shape.face.polygon, corner)))
      pen.fill(pathOf([outline]), config.room_styles[shape.room.type]!.colour);
  }
}

/** A label shrinks to fit its room, then turns, and is left out where it would still not fit. */
export function paintRoomLabels(pen: Pen, floor: Floor, state: EditorState) {
  const { config, units } = state;
  const [figures, guesses] = [figuresOf(floor, units), figuresOf(floor, units, true)];
  const labels = roomsOf(floor).flatMap(({ room, face }) => {
    if (!pen.sees(labelBox(face))) return [];
    const [left, top, right, bottom] = boxAround(face.outline[0]);
    // A slanted or bent room has less space than its box.
    const zoom = Math.min(1, (1.4 * face.area) / ((right - left) * (bottom - top))) / pen.pixel;
    const [width, height] = [(right - left) * zoom, (bottom - top) * zoom];
    if (Math.min(width, height) < 2 * SIZES.at(-1)!) return [];
    const [name, area] = [shortened(roomName(room, config)), (isInferred(room) ? guesses : figures).area(face.area)];
    const likelihood = isInferred(room) && room.confidence !== null ? [`${formatShare(room.confidence)} likely`] : [];
    const details = [area, ...likelihood];
    const ems = Math.max(pen.ems(name), ...details.map((line) => 0.9 * pen.ems(line))) + 0.6;
    const lines = 1 + details.length;
    const fitting = (along: number, across: number) =>
      SIZES.find((size) => ems * size < along && lines * LINE_HEIGHT * size < across);
    const size = fitting(width, height) ?? fitting(height, width);
    return size ? { room, face, name, details, lines, ems, size, angle: fitting(width, height) ? 0 : -90 } : [];
  });
  const symbols = floor.symbols.map(symbolBox);
  // Changing the font is slow, so names and areas each get a pass.
  for (const { room, face, name, lines, ems, size, angle } of labels) {
    pen.font(size, 600);
    const reach = boxAround([room.anchor], 2 * size * pen.pixel);
    const isOnClutter =
      isInferred(room) || shownOpacity(state) > FAINT_IMAGE || symbols.some((box) => overlap(box, reach));
    if (isOnClutter) {
      pen.context.save();
      pen.context.clip(pathOf(face.outline), "evenodd");
      pen.at(room.anchor, angle, (context) => {
        context.fillStyle = `${config.room_styles[room.type]!.colour}e6`;
        context.beginPath();
        context.roundRect(
          (-ems * size) / 2,
          (-lines * LINE_HEIGHT * size) / 2 - 1,
          ems * size,
          lines * LINE_HEIGHT * size + 2,
          5,
        );
        context.fill();
      });
      pen.context.restore();
    }
    pen.at(room.anchor, angle, () => pen.text(name, baseline(0, lines, size), INK));
  }
  for (const { room, details, lines, size, angle } of labels) {
    pen.font(0.92 * size);
    for (const [index, text] of details.entries())
      pen.at(room.anchor, angle, () => pen.text(text, baseline(index + 1, lines, size), AREA_INK));
  }
}

const baseline = (line: number, lines: number, size: number) => (line - (lines - 1) / 2) * LINE_HEIGHT * size + 1;

function shortened(name: string) {
  const characters = [...name];
  return characters.length > 26 ? `${characters.slice(0, 24).join("")}…` : name;
}

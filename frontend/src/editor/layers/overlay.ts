/** What helps with editing, and is in no export. */

import type { Floor } from "../../api/types";
import { among, find } from "../../plan/document";
import { stacking } from "../../plan/edits/floors";
import { spaceAmong } from "../../plan/edits/rooms";
import { usualThickness } from "../../plan/edits/walls";
import { roomsOf } from "../../plan/geometry/faces";
import { boxOutline, reachOf } from "../../plan/geometry/fittings";
import { graphOf } from "../../plan/geometry/graph";
import { doorsToNowhere } from "../../plan/geometry/passages";
import { boxAround, cornersOf, distance, placeOf, type Point, type Segment } from "../../plan/geometry/vectors";
import { stationAt, strip } from "../../plan/geometry/walls";
import { figuresOf } from "../figures";
import { handlesOf } from "../handles";
import { beside, LENGTH_GAP_PIXELS, visibleLengths } from "../lengths";
import type { EditorState } from "../store";
import { paintDimension, solidPath } from "./drawing";
import { pathOf } from "./paths";
import { SELECTED, type Pen } from "./pen";

const GUIDE = "#e8590c";
const [USED, UNUSED] = ["#2b8a3e", "#c92a2a"];

export function paintGhost(pen: Pen, floor: Floor, ghost: Floor, isStrong: boolean) {
  const [a, b, d, e, x0, y0] = stacking(ghost, floor);
  const path = new Path2D();
  path.addPath(solidPath(ghost), { a, b: d, c: b, d: e, e: x0, f: y0 });
  pen.fill(path, SELECTED + (isStrong ? "99" : "26"));
}

/** The printed numbers that the scale was read from, and the lines that they measure. */
export function paintEvidence(pen: Pen, floor: Floor, hovered: string | undefined) {
  for (const { label: id, element, is_used } of floor.scale.evidence) {
    const [label, line, colour] = [
      find(floor, "labels", id),
      find(floor, "dimensions", element),
      is_used ? USED : UNUSED,
    ];
    if (line) paintDimension(pen, [line.start, line.end], colour);
    if (!label) continue;
    const path = pathOf([
      boxOutline({ ...label, width: label.width + 6 * pen.pixel, depth: label.depth + 4 * pen.pixel }),
    ]);
    pen.fill(path, `${colour}22`);
    pen.stroke(path, colour, id === hovered ? 3 : 1.5, is_used ? undefined : 3);
  }
}

export function paintOverlay(pen: Pen, floor: Floor, state: EditorState) {
  const { hovered, selection, marks, typing, units } = state;
  if (hovered && !selection.includes(hovered) && !find(floor, "rooms", hovered)) highlight(pen, floor, [hovered], "88");
  highlight(pen, floor, selection, "ff");
  for (const { line, amount, isInferred } of visibleLengths(floor, state)) {
    paintDimension(
      pen,
      beside(line, LENGTH_GAP_PIXELS * pen.pixel),
      SELECTED,
      state.isDragging ? figuresOf(floor, units, isInferred).length(amount) : undefined,
      0,
    );
  }
  for (const { at, isRound } of handlesOf(floor, state)) paintHandle(pen, at, isRound);

  if (state.tab === "complete") paintCompletion(pen, floor, state);
  if (state.tool === "wall" || state.tool === "divider") paintLooseEnds(pen, floor);
  pen.stroke(pathOf(marks.guides ?? [], false), GUIDE, 1, 4);
  if (typing && !typing.resize) paintDimension(pen, typing.line, GUIDE);
  if (marks.ruler) {
    // A room is measured inside its walls.
    const [first, second, third] = cornersOf(
      boxAround(marks.ruler, state.tool === "room" ? -usualThickness(floor) / 2 : 0),
    );
    const lines: Segment[] =
      state.tool === "room"
        ? [
            [second, first],
            [third, second],
          ]
        : [marks.ruler];
    for (const line of lines) paintDimension(pen, line, SELECTED, figuresOf(floor, units).length(distance(...line)));
  }
  for (const point of [state.anchor, marks.point]) if (point) paintHandle(pen, point, true);
  if (marks.marquee) {
    pen.fill(pathOf([cornersOf(marks.marquee)]), `${SELECTED}14`);
    pen.stroke(pathOf([cornersOf(marks.marquee)]), SELECTED);
  }
}

/** The doors that rooms will be inferred behind, and the boundary that those are to stay inside. */
function paintCompletion(pen: Pen, floor: Floor, { tool, corners, marks }: EditorState) {
  for (const { wall, offset } of doorsToNowhere(floor))
    paintHandle(pen, stationAt(graphOf(floor).walls.get(wall)!, offset).point, true, GUIDE);
  if (tool === "boundary") pen.stroke(pathOf([marks.point ? [...corners, marks.point] : corners], false), GUIDE, 2, 6);
  else if (floor.boundary) pen.stroke(pathOf([floor.boundary]), GUIDE, 2, 6);
  if (corners[0]) paintHandle(pen, corners[0], true, GUIDE);
}

/** Where a room fails to close, one of these is why. */
function paintLooseEnds(pen: Pen, floor: Floor) {
  for (const node of floor.nodes)
    if (graphOf(floor).endsAt(node.id).length === 1) paintHandle(pen, placeOf(node), true, GUIDE);
}

function highlight(pen: Pen, floor: Floor, ids: string[], alpha: string) {
  if (!ids.length) return;
  const { walls, nodes } = graphOf(floor);
  const least = 4 * pen.pixel;
  const bodies = ids
    .flatMap((id) => walls.get(id) ?? [])
    .map((shape) => strip(shape, 0, shape.length, Math.max(shape.wall.thickness, least)));
  pen.fill(pathOf(bodies), `${SELECTED}${alpha === "ff" ? "cc" : alpha}`);
  const outlines = [
    ...among(floor, "openings", ids).map((opening) => {
      const shape = walls.get(opening.wall)!;
      return strip(shape, ...reachOf(opening, shape), shape.wall.thickness + least);
    }),
    ...[...among(floor, "symbols", ids), ...among(floor, "labels", ids)].map(boxOutline),
    ...among(floor, "dimensions", ids).map(({ start, end }) => [start, end]),
  ];
  pen.fill(pathOf(outlines), `${SELECTED}14`);
  const rooms = roomsOf(floor).flatMap(({ room, face }) => (ids.includes(room.id) ? face.outline : []));
  pen.stroke(pathOf([...outlines, ...rooms, ...(spaceAmong(floor, ids)?.outline ?? [])]), SELECTED + alpha, 2);
  for (const id of ids) if (nodes.has(id)) paintHandle(pen, placeOf(nodes.get(id)!), true);
}

function paintHandle(pen: Pen, [x, y]: Point, isRound = false, colour = SELECTED) {
  const [path, half] = [new Path2D(), (isRound ? 5.5 : 4.5) * pen.pixel];
  path.roundRect(x - half, y - half, 2 * half, 2 * half, isRound ? half : half / 3);
  pen.fill(path, "white");
  pen.stroke(path, colour, 1.75);
}

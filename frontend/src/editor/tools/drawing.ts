import type { Floor, Wall } from "../../api/types";
import { inUnits } from "../../plan/document";
import { addDimension } from "../../plan/edits/fittings";
import { drawWalls } from "../../plan/edits/walls";
import { roomAt } from "../../plan/geometry/faces";
import { graphOf } from "../../plan/geometry/graph";
import {
  between,
  boxAround,
  cornersOf,
  directionFrom,
  distance,
  plus,
  type Point,
  type Segment,
} from "../../plan/geometry/vectors";
import { locate } from "../../plan/geometry/walls";
import { commit, preview, rollBack } from "../history";
import { lengthAlong } from "../lengths";
import { snapPoint } from "../snapping";
import { editor, select, settledFloor, update } from "../store";
import { snappingFor, type Pointer, type Tool } from "./tool";

interface Stroke {
  hint: string;
  draw: (floor: Floor, line: Segment) => Floor;
  /** Called once the result is committed. */
  after?: (line: Segment, before: Floor) => void;
  /** A box has no angle to snap, and no one length. */
  isBox?: boolean;
  /** Snaps to angles only, since it is laid over the picture and not over the walls. */
  isOverImage?: boolean;
}

/** A tool that takes two points, from a drag or from two clicks. */
function strokeTool({ hint, draw, after, isBox, isOverImage }: Stroke): Tool {
  function snapped(pointer: Pointer, from?: Point) {
    const snapping = snappingFor(pointer);
    if (!isOverImage) return snapPoint(snapping, pointer.at, { from: isBox ? undefined : from });
    const level = (axis: 0 | 1) =>
      (from && Math.abs(from[axis] - pointer.at[axis]) < pointer.pull ? from : pointer.at)[axis];
    return { point: [level(0), level(1)] as Point, guides: [] };
  }

  /** Gives the line, if it is long enough to be meant. */
  function show(pointer: Pointer, from: Point | undefined): Segment | undefined {
    const { point, guides } = snapped(pointer, from);
    const extent = !from
      ? 0
      : isBox
        ? Math.min(Math.abs(from[0] - point[0]), Math.abs(from[1] - point[1]))
        : distance(from, point);
    const line: Segment | undefined = from && extent > pointer.reach ? [from, point] : undefined;
    preview(line ? draw(settledFloor(), line) : settledFloor(), { point, guides, ruler: line });
    return line;
  }

  function finish(pointer: Pointer, from: Point) {
    const [before, line] = [settledFloor(), show(pointer, from)];
    update({ anchor: undefined });
    if (!line) return rollBack();
    commit();
    after?.(line, before);
  }

  return {
    hint,
    hover: (pointer) => void show(pointer, editor().anchor),
    click(pointer) {
      const { anchor } = editor();
      if (anchor) finish(pointer, anchor);
      else update({ anchor: snapped(pointer).point, selection: [] });
    },
    drag(start) {
      // A hand that slips while clicking the next point of a chain must not start a new wall there.
      const { anchor } = editor();
      const from = (pointer: Pointer) =>
        anchor && distance(pointer.at, start.at) < 3 * start.reach ? anchor : snapped(start).point;
      select();
      return {
        move: (pointer) => void show(pointer, from(pointer)),
        end(pointer) {
          finish(pointer, from(pointer));
          if (from(pointer) !== anchor) update({ anchor: undefined });
        },
      };
    },
  };
}

/** A chain goes on until it meets a wall. */
function wallTool(kind: Wall["kind"], hint: string): Tool {
  return strokeTool({
    hint,
    draw: (floor, line) => drawWalls(floor, line, kind),
    after([, end], before) {
      const hasLanded = graphOf(before)
        .near(end, 0)
        .some((shape) => locate(shape, end).distance < inUnits(before, 0.01));
      if (!hasLanded) update({ anchor: end });
    },
  });
}

export const wallsTool = wallTool(
  "solid",
  "Drag to draw a wall, or click corner after corner. Type a length at any time.",
);
export const dividerTool = wallTool("divider", "Draw a line across a room to split it without a wall.");

/** Draws the chain's next wall towards the pointer, at a length that the user has begun to type. */
export function typeNextWall(typed: string) {
  const { marks, tool } = editor();
  const line = marks.ruler!;
  const resize = (amount: number) => {
    const end = plus(line[0], directionFrom(...line), amount);
    update({ anchor: end });
    return drawWalls(settledFloor(), [line[0], end], tool === "divider" ? "divider" : "solid");
  };
  update({ typing: { line, amount: distance(...line), name: "Length", resize, typed } });
}

export const roomTool = strokeTool({
  hint: "Drag from one corner of the room to the opposite one.",
  isBox: true,
  draw(floor, line) {
    const corners = cornersOf(boxAround(line));
    return drawWalls(floor, [...corners, corners[0]]);
  },
  after(line) {
    const shape = roomAt(settledFloor(), between(...line));
    if (shape) select(shape.room.id);
  },
});

export const dimensionTool = strokeTool({
  hint: "Drag between two points to add a dimension line.",
  isOverImage: true,
  draw: (floor, line) => addDimension(floor, ...line),
  after: () => update({ tool: "select", selection: [settledFloor().dimensions.at(-1)!.id] }),
});

export const rulerTool = strokeTool({
  hint: "Drag along something whose length you know.",
  isOverImage: true,
  draw: (floor) => floor,
  after: (line) => update({ tool: "select", typing: { ...lengthAlong(settledFloor(), line), name: "Known length" } }),
});

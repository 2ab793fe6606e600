import { MOST_CORNERS } from "../../plan/edits/proposals";
import { signedArea } from "../../plan/geometry/polygons";
import { boxAround, cornersOf, distance, type Point } from "../../plan/geometry/vectors";
import { editFloor, rollBack } from "../history";
import { snapPoint } from "../snapping";
import { editor, update } from "../store";
import { snappingFor, type Pointer, type Tool } from "./tool";

function snapped(pointer: Pointer) {
  const { corners } = editor();
  const snapping = snappingFor(pointer);
  return snapPoint({ ...snapping, others: [...(snapping.others ?? []), ...corners] }, pointer.at, {
    from: corners.at(-1),
  });
}

function finish(boundary: Point[], { reach }: Pointer) {
  if (Math.abs(signedArea(boundary)) < (4 * reach) ** 2) return rollBack();
  editFloor((floor) => ({ ...floor, boundary }));
  update({ tool: "select", anchor: undefined, corners: [] });
}

function show(pointer: Pointer) {
  const { point, guides } = snapped(pointer);
  update({ marks: { point, guides } });
}

function addCorner(pointer: Pointer) {
  const [{ corners }, { point }] = [editor(), snapped(pointer)];
  const isOn = (corner?: Point) => corner && distance(corner, pointer.at) < 2 * pointer.reach;
  if (isOn(corners[0]) || isOn(corners.at(-1)) || corners.length === MOST_CORNERS) finish(corners, pointer);
  else update({ corners: [...corners, point], anchor: point });
}

export const boundaryTool: Tool = {
  hint: "Drag a rectangle round the whole home, or click its corners and end on the first.",
  hover: show,
  click: addCorner,
  drag(start) {
    if (editor().corners.length) return { move: show, end: addCorner };
    const box = (pointer: Pointer) => boxAround([snapped(start).point, snapped(pointer).point]);
    return {
      move: (pointer) => update({ marks: { marquee: box(pointer) } }),
      end: (pointer) => finish(cornersOf(box(pointer)), pointer),
    };
  },
};

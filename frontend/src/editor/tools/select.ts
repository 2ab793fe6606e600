import { layerOf } from "../../plan/document";
import { idOfSpace } from "../../plan/edits/rooms";
import { splitWall } from "../../plan/edits/walls";
import { faceAt } from "../../plan/geometry/faces";
import { boxAround, distance, least } from "../../plan/geometry/vectors";
import { handlesOf } from "../handles";
import { editFloor, preview, rollBack } from "../history";
import { hitAt, idsWithin } from "../hits";
import { focusName } from "../focus";
import { editor, select, settledFloor, update } from "../store";
import { dragElements, dragRoomLabel } from "./moving";
import type { Drag, Pointer, Tool } from "./tool";

export const hitUnder = ({ at, reach }: Pointer) => hitAt(settledFloor(), at, reach);

export function handleUnder({ at, reach }: Pointer) {
  return least(handlesOf(settledFloor(), editor()), (handle) => distance(handle.at, at), reach);
}

export const selectTool = {
  hover(pointer) {
    const hit = hitUnder(pointer);
    if (hit?.id !== editor().hovered) update({ hovered: hit?.id });
    if (handleUnder(pointer)) return "crosshair";
    return hit && (hit.layer !== "rooms" || hit.isRoomLabel) ? "move" : "default";
  },
  click(pointer) {
    const [hit, { selection }] = [hitUnder(pointer), editor()];
    if (!hit) {
      const space = faceAt(settledFloor(), pointer.at);
      return select(...(pointer.isAdding ? selection : space ? [idOfSpace(space)] : []));
    }
    const others = selection.filter((id) => id !== hit.id && layerOf(settledFloor(), id));
    if (pointer.isAdding) return select(...others, ...(selection.includes(hit.id) ? [] : [hit.id]));
    select(hit.id);
    if (pointer.isDouble && hit.layer === "walls") editFloor((floor) => splitWall(floor, hit.id, pointer.at));
    else if (pointer.isDouble) focusName();
  },
  drag(start) {
    const [handle, hit, { selection }] = [handleUnder(start), hitUnder(start), editor()];
    if (handle) return { move: ({ at, pull }) => preview(handle.drag(at, pull)) };
    if (start.isAdding) return dragMarquee(start);
    if (hit && selection.length > 1 && selection.includes(hit.id)) return dragElements(selection, start);
    // The inside of a room pans, since zoomed in there is nothing else to take hold of.
    if (!hit || (hit.layer === "rooms" && !hit.isRoomLabel)) return undefined;
    select(hit.id);
    return hit.isRoomLabel ? dragRoomLabel(hit.id, start) : dragElements([hit.id], start);
  },
} satisfies Tool;

function dragMarquee(start: Pointer): Drag {
  return {
    move({ at }) {
      const marquee = boxAround([start.at, at]);
      update({ marks: { marquee }, selection: idsWithin(settledFloor(), marquee) });
    },
    end() {
      rollBack();
      update({ tool: "select" });
    },
  };
}

/** For those with no Shift key. */
export const marqueeTool: Tool = {
  hint: "Drag a box around things, or click them one by one.",
  click: (pointer) => selectTool.click({ ...pointer, isAdding: true }),
  drag: dragMarquee,
};

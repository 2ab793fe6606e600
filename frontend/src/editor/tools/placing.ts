import type { Floor, Opening } from "../../api/types";
import { find } from "../../plan/document";
import { addSymbol, addText } from "../../plan/edits/fittings";
import { datumOf } from "../../plan/edits/floors";
import { addOpening, restyle, spanOpening, styleOf } from "../../plan/edits/openings";
import { distance, least, minus, placeOf, plus } from "../../plan/geometry/vectors";
import { commit, editFloor, preview, rollBack } from "../history";
import { focusName } from "../focus";
import { editor, select, settledFloor, update } from "../store";
import { handleUnder, hitUnder, selectTool } from "./select";
import { ghostCorners, type Pointer, type Tool } from "./tool";

/** It stays in hand, and each new door is of the kind of the last. A press inside one that is there moves that. */
export function openingTool(kind: Opening["kind"]): Tool {
  const isOnAnother = (pointer: Pointer) => !handleUnder(pointer) && hitUnder(pointer)?.layer === "openings";

  function likeLast(floor: Floor) {
    const last = find(settledFloor(), "openings", editor().selection[0]);
    const style = last?.kind === kind && styleOf(last);
    const isRepeated = floor !== settledFloor() && style && style !== "Door" && style !== "Front door";
    return isRepeated ? restyle(floor, [floor.openings.at(-1)!.id], style) : floor;
  }

  const placed = ({ at, reach }: Pointer) => likeLast(addOpening(settledFloor(), kind, at, 3 * reach));

  function keep(floor: Floor) {
    if (floor === settledFloor()) return select();
    editFloor(() => floor);
    select(floor.openings.at(-1)!.id);
  }

  return {
    hint: `Click a wall to add a ${kind}, or drag along it to give the width.`,
    hover(pointer) {
      if (!isOnAnother(pointer)) return preview(placed(pointer));
      rollBack();
      return "move";
    },
    click: (pointer) => (isOnAnother(pointer) ? selectTool.click(pointer) : keep(placed(pointer))),
    drag(start) {
      if (isOnAnother(start)) return selectTool.drag(start);
      if (placed(start) === settledFloor()) return undefined;
      const spanned = ({ at }: Pointer) => likeLast(spanOpening(settledFloor(), kind, [start.at, at], 3 * start.reach));
      return { move: (pointer) => preview(spanned(pointer)), end: (pointer) => keep(spanned(pointer)) };
    },
  };
}

function showSymbol({ at, pull }: Pointer) {
  preview(addSymbol(settledFloor(), editor().symbol, at, editor().config, 2 * pull));
}

export function placeSymbol(pointer: Pointer) {
  showSymbol(pointer);
  commit();
  update({ tool: "select", selection: [settledFloor().symbols.at(-1)!.id] });
}

export const symbolTool: Tool = {
  hint: "Click where it goes. Near a wall, it turns its back to that wall.",
  hover: showSymbol,
  click: placeSymbol,
  drag: () => ({ move: showSymbol, end: placeSymbol }),
};

export const textTool: Tool = {
  hint: "Click where the text goes.",
  click({ at }) {
    editFloor((floor) => addText(floor, at));
    update({ tool: "select", selection: [settledFloor().labels.at(-1)!.id] });
    focusName();
  },
};

/** The floor stays over its picture, so it is the ghost that moves. */
export const alignTool: Tool = {
  hint: "Drag the blue outline of the other floor until it lines up with this one.",
  hover: () => "move",
  drag(start) {
    const floor = settledFloor();
    const held = least(ghostCorners(), (corner) => distance(corner, start.at)) ?? start.at;
    return {
      move({ at, pull }) {
        const wanted = plus(held, minus(at, start.at));
        const point = least(floor.nodes.map(placeOf), (corner) => distance(corner, wanted), 2 * pull);
        preview({ ...floor, datum: plus(datumOf(floor), minus(point ?? wanted, held)) }, { point });
      },
    };
  },
};

/** What can be done to the selection. The context menu and the inspector offer those that apply. */

import { notifications } from "@mantine/notifications";
import {
  IconArrowsJoin,
  IconArrowsSplit,
  IconCheck,
  IconClipboard,
  IconCopy,
  IconCopyPlus,
  IconCut,
  IconFlipHorizontal,
  IconFlipVertical,
  IconLine,
  IconRotateClockwise,
  IconRulerMeasure,
  IconTrash,
  IconVectorSpline,
  IconX,
} from "@tabler/icons-react";

import { forgetters } from "../../api/queryClient";
import type { Floor } from "../../api/types";
import { among, inUnits, isInferred, LAYERS, type Layer } from "../../plan/document";
import { changeBoxes } from "../../plan/edits/fittings";
import { inferredAmong, markMeasured } from "../../plan/edits/measuring";
import { flip } from "../../plan/edits/openings";
import { accept, reject } from "../../plan/edits/proposals";
import { mergeRooms, wallsBetween } from "../../plan/edits/rooms";
import { copyElements, deleteElements, middleOfCopy, pasteElements } from "../../plan/edits/selections";
import { changeWalls, joinable, joinAt, splitWall } from "../../plan/edits/walls";
import { graphOf } from "../../plan/geometry/graph";
import { plus, type Point } from "../../plan/geometry/vectors";
import { stationAt } from "../../plan/geometry/walls";
import { fitView } from "../camera";
import { editFloor } from "../history";
import { pointerPlace } from "../input";
import { editor, select, settledFloor } from "../store";
import { toFloor } from "../viewport";
import type { Action } from "./action";

const FIRST_BULGE = 0.3;
const DUPLICATE_METRES = 0.3;
const GUESSED_PASTE = {
  title: "Set the scale first",
  message: "What you copied is from a floor whose scale is only estimated. Set that floor's scale, then copy it here.",
};

let clipboard: { copy: Floor; projectId: string } | undefined;
forgetters.push(() => (clipboard = undefined));

const selected = <L extends Layer>(layer: L) => among(settledFloor(), layer, editor().selection);
const hasSelection = () => LAYERS.some((layer) => selected(layer).length);
const edit = (change: (floor: Floor, ids: string[]) => Floor) => () =>
  editFloor((floor) => change(floor, editor().selection));
const onlyWall = () => (editor().selection.length === 1 ? selected("walls")[0] : undefined);
const hasLeaf = () =>
  selected("openings").some(
    ({ kind, door_type, leaf }) => kind === "door" && door_type !== "open" && leaf !== "sliding",
  );
const canCopy = () => LAYERS.some((layer) => layer !== "nodes" && selected(layer).length);
function areInferredRooms() {
  const { length } = selected("rooms").filter(isInferred);
  return length > 0 && length === editor().selection.length;
}
const copied = () => copyElements(settledFloor(), editor().selection);

/** The selected corners, and those between selected walls, that could be taken out. */
function seams() {
  const ends = selected("walls").flatMap((wall) => [wall.start, wall.end]);
  const nodes = [...selected("nodes").map(({ id }) => id), ...ends.filter((id, index) => ends.indexOf(id) < index)];
  return nodes.filter((id) => joinable(settledFloor(), id));
}

function paste(copy: Floor, at: Point) {
  const pasted = pasteElements(settledFloor(), copy, at);
  if (!pasted) return void notifications.show({ id: "guessed-paste", color: "yellow", ...GUESSED_PASTE });
  const { scale } = settledFloor();
  select(...pasted.ids);
  editFloor(() => pasted.floor);
  if (pasted.floor.scale !== scale) fitView();
}

function remember() {
  clipboard = { copy: copied(), projectId: editor().projectId };
}

/** At the scale that its floor has by now, which may have been set since. */
function remembered(): Floor {
  const { copy, projectId } = clipboard!;
  const home = projectId === editor().projectId ? editor().settled.floors.find(({ id }) => id === copy.id) : undefined;
  return { ...copy, scale: (home ?? copy).scale };
}

function duplicate() {
  const [floor, copy] = [settledFloor(), copied()];
  const [middle, opening] = [middleOfCopy(copy), copy.openings[0]!];
  const step = inUnits(floor, DUPLICATE_METRES);
  if (middle) return paste(copy, plus(middle, [step, step]));
  const shape = graphOf(floor).walls.get(opening.wall)!;
  paste(
    copy,
    stationAt(shape, opening.offset + (opening.offset < shape.length / 2 ? 1 : -1) * (opening.width + step)).point,
  );
}

export const VERDICTS = {
  accept: {
    label: "Accept",
    icon: IconCheck,
    keys: ["y"],
    when: () => selected("rooms").some((room) => room.is_proposed),
    run: edit(accept),
  },
  reject: { label: "Reject", icon: IconX, keys: ["delete", "backspace"], when: areInferredRooms, run: edit(reject) },
  measured: {
    label: "Mark as measured",
    icon: IconRulerMeasure,
    keys: ["shift+m"],
    when: () => inferredAmong(settledFloor(), editor().selection).length,
    run: edit(markMeasured),
  },
} satisfies Record<string, Action>;

export const SHAPING = {
  split: {
    label: "Split wall",
    icon: IconArrowsSplit,
    keys: ["s"],
    when: onlyWall,
    run: edit((floor, [id]) => splitWall(floor, id!, editor().menuAt)),
  },
  join: {
    label: "Join walls",
    icon: IconArrowsJoin,
    keys: ["j"],
    when: () => seams().length,
    run: edit((floor) => seams().reduce(joinAt, floor)),
  },
  bend: {
    label: "Curve",
    icon: IconVectorSpline,
    keys: ["b"],
    when: () => onlyWall()?.bulge === 0,
    run: edit((floor, ids) => changeWalls(floor, ids, { bulge: FIRST_BULGE })),
  },
  straighten: {
    label: "Straighten",
    icon: IconLine,
    keys: ["b"],
    when: () => onlyWall()?.bulge,
    run: edit((floor, ids) => changeWalls(floor, ids, { bulge: 0 })),
  },
  merge: {
    label: "Merge rooms",
    icon: IconArrowsJoin,
    keys: ["j"],
    when: () => wallsBetween(settledFloor(), editor().selection).length,
    run: edit(mergeRooms),
  },
  hinge: {
    label: "Flip hinge",
    icon: IconFlipVertical,
    keys: ["h"],
    when: hasLeaf,
    run: edit((floor, ids) => flip(floor, ids, "hinge")),
  },
  swing: {
    label: "Flip swing",
    icon: IconFlipHorizontal,
    keys: ["f"],
    when: hasLeaf,
    run: edit((floor, ids) => flip(floor, ids, "swing")),
  },
  turn: {
    label: "Turn",
    icon: IconRotateClockwise,
    keys: ["q"],
    when: () => selected("symbols").length + selected("labels").length,
    run: edit((floor, ids) => changeBoxes(floor, ids, ({ angle }) => ({ angle: (angle + 90) % 360 }))),
  },
  duplicate: { label: "Duplicate", icon: IconCopyPlus, keys: ["mod+d"], when: canCopy, run: duplicate },
  delete: {
    label: "Delete",
    icon: IconTrash,
    keys: ["delete", "backspace"],
    when: () => hasSelection() && !areInferredRooms(),
    run: edit(deleteElements),
  },
} satisfies Record<string, Action>;

export const CLIPBOARD = {
  copy: { label: "Copy", icon: IconCopy, keys: ["mod+c"], when: canCopy, run: remember },
  cut: {
    label: "Cut",
    icon: IconCut,
    keys: ["mod+x"],
    when: canCopy,
    run() {
      remember();
      SHAPING.delete.run();
    },
  },
  paste: {
    label: "Paste",
    icon: IconClipboard,
    keys: ["mod+v"],
    when: () => clipboard,
    run() {
      const { menuAt, view, size } = editor();
      paste(remembered(), menuAt ?? toFloor(view, pointerPlace() ?? [size.width / 2, size.height / 2]));
    },
  },
} satisfies Record<string, Action>;

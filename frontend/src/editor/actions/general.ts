import {
  IconAppWindow,
  IconArmchair,
  IconArrowBackUp,
  IconArrowForwardUp,
  IconDoor,
  IconKeyboard,
  IconLetterT,
  IconLineDashed,
  IconMarquee2,
  IconMaximize,
  IconMinus,
  IconPlus,
  IconPointer,
  IconRulerMeasure,
  IconSelectAll,
  IconSquare,
  IconWall,
  IconWand,
  type Icon,
} from "@tabler/icons-react";

import { proposedRooms } from "../../plan/document";
import { openDoubts } from "../../plan/doubts";
import { fitView, zoomBy } from "../camera";
import { complete } from "../completion/completing";
import { redo, undo } from "../history";
import { idsWithin } from "../hits";
import { editor, select, settledFloor, update } from "../store";
import { pickTool, type ToolName } from "../tools";
import type { Action } from "./action";

const ZOOM_STEP = 1.4;

const tool = (name: ToolName, label: string, icon: Icon, key: string) => ({
  name,
  label,
  icon,
  keys: [key],
  run: () => pickTool(name),
});

export const TOOL_ACTIONS = [
  tool("select", "Select", IconPointer, "v"),
  tool("marquee", "Several", IconMarquee2, "a"),
  tool("wall", "Wall", IconWall, "w"),
  tool("room", "Room", IconSquare, "r"),
  tool("divider", "Divider", IconLineDashed, "i"),
  tool("door", "Door", IconDoor, "d"),
  tool("window", "Window", IconAppWindow, "n"),
  { ...tool("symbol", "Furniture", IconArmchair, "u"), run: () => update({ tab: "furniture", selection: [] }) },
  tool("text", "Text", IconLetterT, "t"),
  tool("dimension", "Measure", IconRulerMeasure, "m"),
];

/** Leaves one thing at a time, the innermost first. */
function back() {
  const { anchor, tool: name } = editor();
  if (anchor) pickTool(name);
  else if (name !== "select") pickTool("select");
  else update({ selection: [], doubt: undefined });
}

export const GENERAL = {
  undo: { label: "Undo", icon: IconArrowBackUp, keys: ["mod+z"], when: () => editor().past.length, run: undo },
  redo: {
    label: "Redo",
    icon: IconArrowForwardUp,
    keys: ["mod+shift+z", "mod+y"],
    when: () => editor().future.length,
    run: redo,
  },
  selectAll: {
    label: "Select all",
    icon: IconSelectAll,
    keys: ["mod+a"],
    run: () => select(...idsWithin(settledFloor(), [-Infinity, -Infinity, Infinity, Infinity])),
  },
  back: { label: "Cancel or deselect", keys: ["escape"], run: back },
  endChain: { label: "End a chain of walls", keys: ["enter"], when: () => editor().anchor, run: back },
  zoomIn: { label: "Zoom in", icon: IconPlus, keys: ["+", "="], run: () => zoomBy(ZOOM_STEP) },
  zoomOut: { label: "Zoom out", icon: IconMinus, keys: ["-"], run: () => zoomBy(1 / ZOOM_STEP) },
  fit: { label: "Fit to window", icon: IconMaximize, keys: ["0"], run: fitView },
  model: {
    label: "Show or hide 3D",
    keys: ["e"],
    run: () => update({ layout: editor().layout === "2d" ? "both" : "2d" }),
  },
  check: {
    label: "Check these",
    keys: ["k"],
    when: () => openDoubts(editor().settled).length,
    run() {
      pickTool("select");
      update({ doubt: 0 });
    },
  },
  complete: {
    label: "Complete this plan",
    icon: IconWand,
    keys: ["g"],
    when: () => settledFloor().rooms.length,
    run() {
      pickTool("select");
      update({ tab: "complete", selection: [], doubt: undefined });
      if (!proposedRooms(settledFloor()).length) void complete();
    },
  },
  shortcuts: { label: "Shortcuts", icon: IconKeyboard, keys: ["?"], run: () => update({ dialog: "shortcuts" }) },
} satisfies Record<string, Action>;

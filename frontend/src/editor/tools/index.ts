import { editor, IDLE, update } from "../store";
import { boundaryTool } from "./boundary";
import { dimensionTool, dividerTool, roomTool, rulerTool, wallsTool } from "./drawing";
import { alignTool, openingTool, symbolTool, textTool } from "./placing";
import { marqueeTool, selectTool } from "./select";
import type { Tool } from "./tool";

export type ToolName =
  | "select"
  | "marquee"
  | "wall"
  | "room"
  | "divider"
  | "door"
  | "window"
  | "symbol"
  | "text"
  | "dimension"
  | "ruler"
  | "align"
  | "boundary";

export const TOOLS: Record<ToolName, Tool> = {
  select: selectTool,
  marquee: marqueeTool,
  wall: wallsTool,
  room: roomTool,
  divider: dividerTool,
  door: openingTool("door"),
  window: openingTool("window"),
  symbol: symbolTool,
  text: textTool,
  dimension: dimensionTool,
  ruler: rulerTool,
  align: alignTool,
  boundary: boundaryTool,
};

/** A screen with no room for two views. */
export const NARROW = "(width < 36em)";

export function pickTool(tool: ToolName) {
  const { settled, selection, layout } = editor();
  const keepsSelection = tool === "select" || tool === "marquee";
  update({
    ...IDLE,
    tool,
    plan: settled,
    selection: keepsSelection ? selection : [],
    layout: layout !== "3d" ? layout : matchMedia(NARROW).matches ? "2d" : "both",
  });
}

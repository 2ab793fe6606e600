import { editor, IDLE, update } from "../store";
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
  | "align";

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
};

export function pickTool(tool: ToolName) {
  const { settled, selection, layout } = editor();
  const keepsSelection = tool === "select" || tool === "marquee";
  update({
    ...IDLE,
    tool,
    plan: settled,
    selection: keepsSelection ? selection : [],
    layout: layout === "3d" ? "both" : layout,
  });
}

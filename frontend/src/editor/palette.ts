import type { DrawnShape } from "../api/types";
import { INK } from "../theme";

/** Stronger than in the export, so that each kind of thing is easy to check against the picture. */
export const SHAPE_COLOURS: Record<DrawnShape["kind"], { stroke: string; fill: string }> = {
  wall: { stroke: INK, fill: INK },
  door: { stroke: "#d9480f", fill: "#ff922b" },
  window: { stroke: "#1971c2", fill: "#a5d8ff" },
  railing: { stroke: "#2b8a3e", fill: "#8ce99a" },
  divider: { stroke: "#5d6673", fill: "#5d6673" },
};

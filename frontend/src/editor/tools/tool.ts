import { stacking } from "../../plan/edits/floors";
import { apply } from "../../plan/geometry/matrix";
import { placeOf, type Point } from "../../plan/geometry/vectors";
import type { Snapping } from "../snapping";
import { editor, ghostFloor, settledFloor } from "../store";

export interface Pointer {
  /** In floor units, as are the two reaches. */
  at: Point;
  /** How near to a thing counts as on it. */
  reach: number;
  /** How far snapping pulls; 0 while it is suspended. */
  pull: number;
  isAdding: boolean;
  isDouble: boolean;
}

/** `move` previews. What it last showed is committed when the pointer lifts, unless there is an `end`. */
export interface Drag {
  move: (pointer: Pointer) => void;
  end?: (pointer: Pointer) => void;
}

export interface Tool {
  hint?: string;
  /** May give a cursor. */
  hover?: (pointer: Pointer) => string | void;
  click?: (pointer: Pointer) => void;
  /** With no result, the drag pans. */
  drag?: (start: Pointer) => Drag | undefined;
}

export function ghostCorners() {
  const ghost = ghostFloor();
  if (!ghost) return [];
  const matrix = stacking(ghost, settledFloor());
  return ghost.nodes.map((node) => apply(matrix, placeOf(node)));
}

export function snappingFor({ pull }: Pointer): Snapping {
  return { floor: settledFloor(), reach: pull, units: editor().units, others: ghostCorners() };
}

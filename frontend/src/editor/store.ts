import { create } from "zustand";

import type { Config, Floor, Page, Plan, SaveKind, Units } from "../api/types";
import type { Box, Point, Segment } from "../plan/geometry/vectors";
import type { Length } from "./lengths";
import type { SaveState } from "./saving/autosave";
import type { ToolName } from "./tools";
import type { Size, Viewport } from "./viewport";

export interface Step {
  plan: Plan;
  floorId: string;
  selection: string[];
}

/** What a tool draws over the plan while it works. */
export interface Marks {
  guides?: Segment[];
  point?: Point;
  ruler?: Segment;
  marquee?: Box;
}

export interface EditorState extends Step {
  projectId: string;
  pages: readonly Page[];
  config: Config;
  units: Units;
  /** `plan` without the gesture in progress. Panels, the 3D view and autosave follow this, so a drag leaves them idle. */
  settled: Plan;
  /** How `settled` came about. */
  kind: SaveKind;
  past: Step[];
  future: Step[];
  save: SaveState;

  tool: ToolName;
  /** The type that the furniture tool places. */
  symbol: string;
  /** Where the line that is being drawn begins. */
  anchor: Point | undefined;
  /** Those so far of the boundary that is being drawn. */
  corners: Point[];
  marks: Marks;
  hovered: string | undefined;
  typing: Length | undefined;
  /** The sizes that have been typed of each inferred room, by its floor's id and its own. */
  typedSizes: Record<string, Point[]>;
  isSnapping: boolean;
  isDragging: boolean;

  view: Viewport;
  size: Size;
  /** Until the user moves the view, it follows the size of the window. */
  isFitted: boolean;
  imageOpacity: number;
  isComparing: boolean;
  isGhostShown: boolean;
  layout: "2d" | "both" | "3d";
  tab: "rooms" | "furniture" | "scale" | "floor" | "complete";
  dialog: "history" | "shortcuts" | "crop" | "merge" | undefined;
  /** Where the context menu is open, in floor units. */
  menuAt: Point | undefined;
  /** The place in the list of doubts, while the user steps through it. */
  doubt: number | undefined;
}

/** The opacity at which the picture is a check on the plan, and not something to read. */
export const FAINT_IMAGE = 0.2;

export const IDLE = {
  anchor: undefined,
  corners: [],
  marks: {},
  hovered: undefined,
  typing: undefined,
  menuAt: undefined,
};

/** Empty until `openEditor` fills it. Nothing that reads it is mounted before then. */
export const useEditor = create<EditorState>(() => ({}) as EditorState);
export const { getState: editor, setState: update } = useEditor;

export function openEditor(opened: Pick<EditorState, "projectId" | "pages" | "config" | "units" | "plan">) {
  const first = opened.plan.floors[0]!;
  const state: EditorState = {
    ...opened,
    ...IDLE,
    settled: opened.plan,
    kind: "edited",
    floorId: first.id,
    selection: [],
    past: [],
    future: [],
    save: { status: "saved" },
    tool: first.walls.length ? "select" : "room",
    symbol: "bed",
    typedSizes: {},
    isSnapping: true,
    isDragging: false,
    view: { x: 0, y: 0, scale: 1 },
    size: { width: 0, height: 0 },
    isFitted: true,
    imageOpacity: first.walls.length ? FAINT_IMAGE : 0.6,
    isComparing: false,
    isGhostShown: true,
    layout: "2d",
    tab: "rooms",
    dialog: undefined,
    doubt: undefined,
  };
  update(state, true);
}

const floorIn = (plan: Plan, id: string): Floor => plan.floors.find((floor) => floor.id === id) ?? plan.floors[0]!;

export const settledFloor = (state = editor()) => floorIn(state.settled, state.floorId);
export const shownFloor = (state = editor()) => floorIn(state.plan, state.floorId);
export const useFloor = () => useEditor(settledFloor);

/** The floor that this one is lined up with: the one below, or for the lowest while aligning, the one above. */
export function ghostFloor({ settled, floorId, isGhostShown, tool } = editor()) {
  const index = settled.floors.findIndex((floor) => floor.id === floorId);
  if (tool === "align") return settled.floors[index ? index - 1 : 1];
  return isGhostShown ? settled.floors[index - 1] : undefined;
}

export const select = (...selection: string[]) => update({ selection, typing: undefined });

/** Reading printed numbers and settling doubts need more of the picture than editing does. */
export function shownOpacity({ imageOpacity, tab, doubt }: EditorState) {
  return Math.max(imageOpacity, tab === "scale" ? 0.8 : doubt === undefined ? 0 : 0.5);
}

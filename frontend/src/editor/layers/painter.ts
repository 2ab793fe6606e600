import type { Floor } from "../../api/types";
import type { Box } from "../../plan/geometry/vectors";
import { editor, FAINT_IMAGE, ghostFloor, shownFloor, shownOpacity, useEditor, type EditorState } from "../store";
import { boxesOf, damageBetween } from "./damage";
import { paintDrawing } from "./drawing";
import { paintGround } from "./ground";
import { coverPrintedLabels, paintRoomLabels } from "./labels";
import { paintEvidence, paintGhost, paintOverlay } from "./overlay";
import { Pen } from "./pen";

/** From the bottom up. The source image lies between the first two. */
export type Canvases = [ground: HTMLCanvasElement, drawing: HTMLCanvasElement, overlay: HTMLCanvasElement];

/** An edit can change how a label outside its damage is backed. That waits until the 3D view has had its turn. */
const TOUCH_UP_MS = 400;

const showsEvidence = (floor: Floor, { tab }: EditorState) => tab === "scale" && floor.scale.evidence.length > 0;

/** Paints at most once a frame, straight from the store. Returns a function that stops it. */
export function keepPainted([under, over, top]: Canvases) {
  let [frame, touchUp] = [0, 0];
  let last = { setting: [] as unknown[], boxes: new Map<object, Box>() };

  function paintPlan(floor: Floor, state: EditorState, damage?: Box) {
    const [ground, pen, ghost] = [new Pen(under, state, damage), new Pen(over, state, damage), ghostFloor()];
    paintGround(ground, floor, state);
    if (ghost && state.tool !== "align") paintGhost(ground, floor, ghost, false);
    // Labels and furniture would cover the printed numbers, which are needed most where none was read.
    const isReading = showsEvidence(floor, state) || (state.tab === "scale" && floor.source);
    if (isReading) return paintDrawing(pen, { ...floor, symbols: [] }, state);
    if (shownOpacity(state) <= FAINT_IMAGE) coverPrintedLabels(pen, floor, state.config);
    paintDrawing(pen, floor, state);
    paintRoomLabels(pen, floor, state);
  }

  function paint() {
    frame = 0;
    const [state, floor, ghost] = [editor(), shownFloor(), ghostFloor()];
    if (!state.size.width) return;
    const { view, size, tab, tool, units } = state;
    // A change to any of these repaints the whole plan.
    const setting = [
      view,
      size,
      tab,
      tool,
      units,
      shownOpacity(state),
      ghost,
      floor.id,
      floor.scale,
      ...floor.labels,
      ...floor.dimensions,
    ];
    const boxes = boxesOf(floor, state.config);
    const isSame =
      setting.length === last.setting.length && setting.every((value, index) => value === last.setting[index]);
    const damage = isSame ? damageBetween(last.boxes, boxes) : undefined;
    if (damage || !isSame) paintPlan(floor, state, damage);
    last = { setting, boxes };

    const pen = new Pen(top, state);
    if (ghost && tool === "align") paintGhost(pen, floor, ghost, true);
    if (showsEvidence(floor, state)) paintEvidence(pen, floor, state.hovered);
    paintOverlay(pen, floor, state);
  }

  function repaint() {
    last.setting = [];
    schedule();
  }

  const schedule = () => void (frame ||= requestAnimationFrame(paint));
  const unsubscribe = useEditor.subscribe((now, before) => {
    schedule();
    if (now.settled === before.settled) return;
    clearTimeout(touchUp);
    touchUp = window.setTimeout(repaint, TOUCH_UP_MS);
  });
  document.fonts.addEventListener("loadingdone", repaint);
  over.addEventListener("contextrestored", repaint);
  schedule();
  return () => {
    unsubscribe();
    document.fonts.removeEventListener("loadingdone", repaint);
    over.removeEventListener("contextrestored", repaint);
    cancelAnimationFrame(frame);
    clearTimeout(touchUp);
  };
}

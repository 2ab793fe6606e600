import { editor, FAINT_IMAGE, ghostFloor, shownFloor, useEditor } from "../store";
import { paintDrawing } from "./drawing";
import { paintGround } from "./ground";
import { coverPrintedLabels, paintRoomLabels } from "./labels";
import { paintEvidence, paintGhost, paintOverlay } from "./overlay";
import { Pen } from "./pen";

/** Paints at most once a frame, straight from the store, on the canvases under and over the source image. */
export function keepPainted(under: HTMLCanvasElement, over: HTMLCanvasElement) {
  let frame = 0;

  function paint() {
    frame = 0;
    const [state, floor, ghost] = [editor(), shownFloor(), ghostFloor()];
    if (!state.size.width) return;
    const ground = new Pen(under, state.size, state.view);
    paintGround(ground, floor, state);
    const pen = new Pen(over, state.size, state.view);
    const isAligning = state.tool === "align";
    if (ghost && !isAligning) paintGhost(ground, floor, ghost, false);
    const showsEvidence = state.tab === "scale" && floor.scale.evidence.length > 0;
    if (state.tab !== "scale" && state.imageOpacity <= FAINT_IMAGE) coverPrintedLabels(pen, floor, state.config);
    paintDrawing(pen, showsEvidence ? { ...floor, symbols: [] } : floor, state);
    if (ghost && isAligning) paintGhost(pen, floor, ghost, true);
    if (showsEvidence) paintEvidence(pen, floor, state.hovered);
    else paintRoomLabels(pen, floor, state);
    paintOverlay(pen, floor, state);
  }

  const schedule = () => void (frame ||= requestAnimationFrame(paint));
  const unsubscribe = useEditor.subscribe(schedule);
  document.fonts.addEventListener("loadingdone", schedule);
  schedule();
  return () => {
    unsubscribe();
    document.fonts.removeEventListener("loadingdone", schedule);
    cancelAnimationFrame(frame);
  };
}

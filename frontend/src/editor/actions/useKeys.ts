import { useWindowEvent } from "@mantine/hooks";

import { inUnits } from "../../plan/document";
import { moveElements } from "../../plan/edits/selections";
import { scaled, type Point } from "../../plan/geometry/vectors";
import { panBy } from "../camera";
import { SURFACE } from "../focus";
import { editFloor } from "../history";
import { cancelGesture, held, isPressed } from "../input";
import { editor, settledFloor, update } from "../store";
import { typeNextWall } from "../tools/drawing";
import { applies, keysOf, type Action } from "./action";
import { GENERAL, TOOL_ACTIONS } from "./general";
import { CLIPBOARD, SHAPING, VERDICTS } from "./selection";

const ACTIONS: Action[] = [
  ...TOOL_ACTIONS,
  ...[GENERAL, VERDICTS, SHAPING, CLIPBOARD].flatMap((group) => Object.values<Action>(group)),
];
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_PIXELS = 60;

/** Where keys mean something else. */
const TYPING = "input:not([type=radio], [type=checkbox]), select, textarea, form, [role=dialog], [role=menu]";
export const isTyping = ({ target }: KeyboardEvent) => target instanceof Element && target.closest(TYPING) !== null;

function nudge(direction: Point, isFar: boolean) {
  const { selection } = editor();
  if (!selection.length) return panBy(scaled(direction, -PAN_PIXELS));
  editFloor((floor) => moveElements(floor, selection, scaled(direction, inUnits(floor, isFar ? 0.1 : 0.01))));
}

function handlerOf(event: KeyboardEvent): (() => void) | undefined {
  const keys = keysOf(event);
  const isOnPlan = event.target === document.body || (event.target as Element).id === SURFACE;
  const { anchor, marks, tool } = editor();
  if (keys === "c" && settledFloor().source) return () => update({ isComparing: true });
  if (isPressed()) return keys === "escape" ? cancelGesture : undefined;
  if (isOnPlan && keys === " ") return () => void (held.space = true);
  if (isOnPlan && ARROWS[event.key]) return () => nudge(ARROWS[event.key]!, event.shiftKey);
  if (/^[\d.,]$/.test(keys) && anchor && marks.ruler && (tool === "wall" || tool === "divider"))
    return () => typeNextWall(keys);
  if (keys === "enter" && !isOnPlan) return undefined;
  return ACTIONS.find((action) => action.keys?.includes(keys) && applies(action))?.run;
}

function release() {
  held.space = false;
  if (editor().isComparing) update({ isComparing: false });
}

export function useKeys() {
  useWindowEvent("keydown", (event) => {
    const handler = event.defaultPrevented || event.altKey || isTyping(event) ? undefined : handlerOf(event);
    if (handler) event.preventDefault();
    handler?.();
  });
  useWindowEvent("keyup", (event) => {
    // On Windows, a lone Alt would take the focus to the browser's menu.
    if (event.key === "Alt") event.preventDefault();
    if (["c", "shift+c", " "].includes(keysOf(event))) release();
  });
  useWindowEvent("blur", release);
}

/** Turns mouse, pen and touch events into clicks and drags for the tool, or into pans and zooms. */

import { between, distance, minus, type Point } from "../plan/geometry/vectors";
import { panBy, zoomBy } from "./camera";
import { commit, rollBack } from "./history";
import { editor, select, update } from "./store";
import { TOOLS } from "./tools";
import { hitUnder } from "./tools/select";
import type { Drag, Pointer } from "./tools/tool";
import { isMouseWheel, toFloor } from "./viewport";

/** In screen pixels. A finger is larger and less steady than a mouse or a pen. */
const FINE = { reach: 8, slop: 4 };
const COARSE = { reach: 16, slop: 9 };
const DOUBLE_MS = 400;
const HOLD_MS = 550;
const WHEEL_PAUSE_MS = 200;

interface Press {
  first: PointerEvent;
  start: Pointer;
  /** Absent until the pointer has moved far enough to be a drag. */
  drag?: Drag | "pan";
  hold?: number;
}

const down = new Map<number, Point>();
let press: Press | undefined;
let lastClick: PointerEvent | undefined;
let hovering: Point | undefined;
let wheel = { isMouse: true, at: -Infinity };

export const held = { space: false };
/** Where the mouse is over the plan, in screen pixels. */
export const pointerPlace = () => hovering;
export const isPressed = () => press !== undefined;

/** The pointer that is down does nothing more until it is lifted. */
export function cancelGesture() {
  clearTimeout(press?.hold);
  press = undefined;
  update({ isDragging: false });
  rollBack();
}

const sizesFor = (event: MouseEvent) => ((event as PointerEvent).pointerType === "touch" ? COARSE : FINE);
const clientOf = (event: MouseEvent): Point => [event.clientX, event.clientY];

function onSurface(surface: Element, point: Point) {
  const { left, top } = surface.getBoundingClientRect();
  return minus(point, [left, top]);
}

function pointerOf(surface: Element, event: MouseEvent, isDouble = false): Pointer {
  const { view, isSnapping } = editor();
  const reach = sizesFor(event).reach / view.scale;
  const isAdding = event.shiftKey || event.metaKey || event.ctrlKey;
  const at = toFloor(view, onSurface(surface, clientOf(event)));
  return { at, reach, pull: isSnapping && !event.altKey ? reach : 0, isAdding, isDouble };
}

function openMenu(pointer: Pointer) {
  cancelGesture();
  const hit = hitUnder(pointer);
  if (!hit) select();
  else if (!editor().selection.includes(hit.id)) select(hit.id);
  update({ menuAt: pointer.at, anchor: undefined, tool: "select" });
}

/** Returns a function that stops listening. */
export function listenTo(surface: HTMLElement) {
  const tool = () => TOOLS[editor().tool];

  function onDown(event: PointerEvent) {
    const isPalm = event.pointerType === "touch" && press?.first.pointerType === "pen";
    if (event.button > 1 || isPalm) return;
    // Leaving a field commits it, which must come before the selection changes.
    surface.focus({ preventScroll: true });
    surface.setPointerCapture(event.pointerId);
    if (event.isPrimary) down.clear();
    down.set(event.pointerId, clientOf(event));
    if (down.size > 1) return cancelGesture();
    const start = pointerOf(surface, event);
    press = { first: event, start, drag: event.button === 1 || held.space ? "pan" : undefined };
    if (event.pointerType !== "mouse" && editor().tool === "select")
      press.hold = window.setTimeout(() => openMenu(start), HOLD_MS);
  }

  function onMove(event: PointerEvent) {
    const [before, now] = [down.get(event.pointerId), clientOf(event)];
    if (!before) {
      hovering = onSurface(surface, now);
      if (!down.size && !editor().typing && !editor().menuAt)
        surface.style.cursor = tool().hover?.(pointerOf(surface, event)) ?? "crosshair";
      return;
    }
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (press && !press.drag) {
      if (distance(now, clientOf(press.first)) < sizesFor(event).slop) return;
      clearTimeout(press.hold);
      press.drag = tool().drag?.(press.start) ?? "pan";
      update({ isDragging: press.drag !== "pan" });
    }
    down.set(event.pointerId, now);
    if (other) {
      panBy(minus(between(now, other), between(before, other)));
      zoomBy(distance(now, other) / (distance(before, other) || 1), onSurface(surface, between(now, other)));
    } else if (press?.drag === "pan") panBy(minus(now, before));
    else press?.drag?.move(pointerOf(surface, event));
  }

  function onUp(event: PointerEvent) {
    if (!down.delete(event.pointerId) || !press) return;
    const { drag, hold } = press;
    clearTimeout(hold);
    press = undefined;
    update({ isDragging: false });
    if (!drag) {
      const isDouble =
        lastClick !== undefined &&
        event.timeStamp - lastClick.timeStamp < DOUBLE_MS &&
        distance(clientOf(event), clientOf(lastClick)) < sizesFor(event).slop;
      lastClick = isDouble ? undefined : event;
      tool().click?.(pointerOf(surface, event, isDouble));
    } else if (drag !== "pan" && drag.end) drag.end(pointerOf(surface, event));
    else if (drag !== "pan") commit();
  }

  function onWheel(event: WheelEvent) {
    event.preventDefault();
    wheel = {
      isMouse: event.timeStamp - wheel.at < WHEEL_PAUSE_MS ? wheel.isMouse : isMouseWheel(event),
      at: event.timeStamp,
    };
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A pinch on a trackpad arrives as a wheel event with the control key.
    if (!wheel.isMouse && !event.ctrlKey && !event.metaKey) panBy([-event.deltaX, -event.deltaY]);
    else zoomBy(Math.exp(-pixels / (wheel.isMouse ? 500 : 100)), onSurface(surface, clientOf(event)));
  }

  function onCancel(event: PointerEvent) {
    if (down.delete(event.pointerId)) cancelGesture();
  }

  function onLeave() {
    hovering = undefined;
    if (!press && !editor().typing) update({ plan: editor().settled, marks: {}, hovered: undefined });
  }

  function onMenu(event: MouseEvent) {
    event.preventDefault();
    openMenu(pointerOf(surface, event));
  }

  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  surface.addEventListener("pointerdown", onDown, options);
  surface.addEventListener("pointermove", onMove, options);
  surface.addEventListener("pointerup", onUp, options);
  surface.addEventListener("pointercancel", onCancel, options);
  surface.addEventListener("pointerleave", onLeave, options);
  surface.addEventListener("wheel", onWheel, options);
  surface.addEventListener("contextmenu", onMenu, options);
  // Else a tap's mouse events take the focus from a field that it has opened, and a swipe's fling swallows the next tap.
  surface.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), options);
  return () => {
    listening.abort();
    down.clear();
    press = undefined;
  };
}

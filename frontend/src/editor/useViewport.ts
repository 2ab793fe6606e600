import { useElementSize } from "@mantine/hooks";
import { useGesture } from "@use-gesture/react";
import { useRef, useState, type KeyboardEvent } from "react";

import { fit, isMouseWheel, pan, zoomAt, type Point, type Size, type Viewport } from "./viewport";

const ZOOM_STEP = 1.4;
const KEY_PANS: Record<string, Point> = {
  ArrowLeft: [60, 0],
  ArrowRight: [-60, 0],
  ArrowUp: [0, 60],
  ArrowDown: [0, -60],
};

/** Pans and zooms by mouse, trackpad, touch and keyboard. Until the user moves it, the content stays fitted. */
export function useViewport(content: Size) {
  const { ref: measure, ...size } = useElementSize<HTMLDivElement>();
  const target = useRef<HTMLDivElement>(null);
  const [moved, setMoved] = useState<Viewport>();
  const fitted = fit(content, size);

  const move = (by: Point) => setMoved((view = fitted) => pan(view, by));
  const zoom = (factor: number, at: Point = [size.width / 2, size.height / 2]) =>
    setMoved((view = fitted) => zoomAt(view, at, factor, fitted.scale));
  const onCanvas = ([x, y]: Point): Point => {
    const corner = target.current!.getBoundingClientRect();
    return [x - corner.left, y - corner.top];
  };

  useGesture(
    {
      onDrag({ delta, pinching, cancel }) {
        if (pinching) cancel();
        else move(delta);
      },
      onPinch({ origin: [x, y], movement: [spread], last, memo }) {
        const before: { x: number; y: number; spread: number } = memo ?? { x, y, spread };
        if (!last) {
          move([x - before.x, y - before.y]);
          zoom(spread / before.spread, onCanvas([x, y]));
        }
        return { x, y, spread };
      },
      onWheel({ event, delta: [dx, dy], last, memo }) {
        if (last) return;
        event.preventDefault();
        const isWheel: boolean = memo ?? isMouseWheel(event);
        // A pinch on a trackpad arrives as a wheel event with the control key.
        if (isWheel || event.ctrlKey || event.metaKey) {
          zoom(Math.exp(-dy / (isWheel ? 500 : 100)), onCanvas([event.clientX, event.clientY]));
        } else move([-dx, -dy]);
        return isWheel;
      },
    },
    {
      target,
      eventOptions: { passive: false },
      // Capturing the pointer would keep clicks from the shapes on the canvas.
      drag: { threshold: 3, pointer: { capture: false, keys: false, buttons: [1, 4] } },
      pinch: { pinchOnWheel: false },
    },
  );

  const actions = {
    zoomIn: () => zoom(ZOOM_STEP),
    zoomOut: () => zoom(1 / ZOOM_STEP),
    fit: () => setMoved(undefined),
  };
  const keyActions: Record<string, () => void> = {
    "+": actions.zoomIn,
    "=": actions.zoomIn,
    "-": actions.zoomOut,
    "0": actions.fit,
  };

  function onKeyDown(event: KeyboardEvent) {
    const step = KEY_PANS[event.key];
    const action = step ? () => move(step) : keyActions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  const view = moved ?? fitted;
  return { measure, target, size, view, zoomLevel: view.scale / fitted.scale, onKeyDown, ...actions };
}

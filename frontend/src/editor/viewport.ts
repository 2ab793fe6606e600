import { clamp, type Box, type Point } from "../plan/geometry/vectors";

export interface Size {
  width: number;
  height: number;
}

/** A point of the floor shows on the screen at `point * scale + (x, y)`. */
export interface Viewport {
  x: number;
  y: number;
  scale: number;
}

/** Screen pixels kept clear of the content, for the controls that float over the canvas. */
const MARGIN = { left: 104, right: 36, top: 64, bottom: 84 };
const PIXELS_PER_METRE = [1, 1500] as const;

export const toScreen = ({ x, y, scale }: Viewport, point: Point): Point => [
  point[0] * scale + x,
  point[1] * scale + y,
];
export const toFloor = ({ x, y, scale }: Viewport, point: Point): Point => [
  (point[0] - x) / scale,
  (point[1] - y) / scale,
];

export function fit([left, top, right, bottom]: Box, screen: Size): Viewport {
  const width = Math.max(screen.width - MARGIN.left - MARGIN.right, 1);
  const height = Math.max(screen.height - MARGIN.top - MARGIN.bottom, 1);
  const scale = Math.min(width / (right - left), height / (bottom - top));
  return {
    scale,
    x: MARGIN.left + (width - (left + right) * scale) / 2,
    y: MARGIN.top + (height - (top + bottom) * scale) / 2,
  };
}

export function pan(view: Viewport, [dx, dy]: Point): Viewport {
  return { ...view, x: view.x + dx, y: view.y + dy };
}

/** Whatever is under the screen point stays under it. */
export function zoomAt(view: Viewport, [x, y]: Point, factor: number, metresPerUnit: number): Viewport {
  const scale = clamp((view.scale * factor) / metresPerUnit, ...PIXELS_PER_METRE) * metresPerUnit;
  const change = scale / view.scale;
  return { scale, x: x - (x - view.x) * change, y: y - (y - view.y) * change };
}

/** Browsers do not say which it is, but a wheel starts with a whole notch, and fingers start gently. */
export function isMouseWheel(first: Pick<WheelEvent, "deltaMode" | "deltaX" | "deltaY">) {
  return first.deltaMode !== 0 || (first.deltaX === 0 && Math.abs(first.deltaY) >= 40);
}

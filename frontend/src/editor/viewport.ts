export interface Size {
  width: number;
  height: number;
}

export type Point = readonly [x: number, y: number];

/** A point of the page, in its image's pixels, shows on the screen at `point * scale + (x, y)`. */
export interface Viewport {
  x: number;
  y: number;
  scale: number;
}

/** Screen pixels kept clear of the content, for the controls that float over the canvas. */
const MARGIN = { side: 24, top: 40, bottom: 76 };
/** Zoom limits, as multiples of the scale at which the content fits. */
const MIN_ZOOM = 0.25;
const MAX_ZOOM = 32;

export function fit(content: Size, screen: Size): Viewport {
  const width = Math.max(screen.width - 2 * MARGIN.side, 1);
  const height = Math.max(screen.height - MARGIN.top - MARGIN.bottom, 1);
  const scale = Math.min(width / content.width, height / content.height);
  return {
    scale,
    x: MARGIN.side + (width - content.width * scale) / 2,
    y: MARGIN.top + (height - content.height * scale) / 2,
  };
}

export function pan(view: Viewport, [dx, dy]: Point): Viewport {
  return { ...view, x: view.x + dx, y: view.y + dy };
}

/** Whatever is under the screen point stays under it. */
export function zoomAt(view: Viewport, [x, y]: Point, factor: number, fittedScale: number): Viewport {
  const scale = Math.min(Math.max(view.scale * factor, fittedScale * MIN_ZOOM), fittedScale * MAX_ZOOM);
  const change = scale / view.scale;
  return { scale, x: x - (x - view.x) * change, y: y - (y - view.y) * change };
}

/** Browsers do not say which it is, but a wheel starts with a whole notch, and fingers start gently. */
export function isMouseWheel(first: Pick<WheelEvent, "deltaMode" | "deltaX" | "deltaY">) {
  return first.deltaMode !== 0 || (first.deltaX === 0 && Math.abs(first.deltaY) >= 40);
}

/** (a, b, d, e, x0, y0): x' = ax + by + x0, y' = dx + ey + y0. */
export type Matrix = readonly [number, number, number, number, number, number];

export function transformPoint([a, b, d, e, x0, y0]: Matrix, [x, y]: Point): Point {
  return [a * x + b * y + x0, d * x + e * y + y0];
}

export function magnification([a, b, d, e]: Matrix) {
  return Math.sqrt(Math.abs(a * e - b * d));
}

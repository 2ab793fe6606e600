import { turned, type Point } from "./vectors";

/** (a, b, d, e, x0, y0): x' = ax + by + x0, y' = dx + ey + y0. */
export type Matrix = [number, number, number, number, number, number];

export const apply = ([a, b, d, e, x0, y0]: Matrix, [x, y]: Point): Point => [a * x + b * y + x0, d * x + e * y + y0];

export function inverse([a, b, d, e, x0, y0]: Matrix): Matrix {
  const det = a * e - b * d;
  return [e / det, -b / det, -d / det, a / det, (b * y0 - e * x0) / det, (d * x0 - a * y0) / det];
}

/** Applies `inner` first. */
export function compose(outer: Matrix, [a, b, d, e, x0, y0]: Matrix): Matrix {
  const [p, q, r, s] = outer;
  return [p * a + q * d, p * b + q * e, r * a + s * d, r * b + s * e, ...apply(outer, [x0, y0])];
}

/** Takes `from` to `to`, zooming and turning clockwise about it. */
export function similarity(from: Point, to: Point, zoom = 1, degrees = 0): Matrix {
  const [cos, sin] = turned([zoom, 0], degrees);
  return compose([cos, -sin, sin, cos, ...to], [1, 0, 0, 1, -from[0], -from[1]]);
}

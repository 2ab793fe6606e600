/** x is to the right and y is down. */
export type Point = [x: number, y: number];
export type Segment = [from: Point, to: Point];
export type Box = [left: number, top: number, right: number, bottom: number];

export const plus = (a: Point, b: Point, times = 1): Point => [a[0] + b[0] * times, a[1] + b[1] * times];
export const minus = (a: Point, b: Point): Point => plus(a, b, -1);
export const scaled = (a: Point, factor: number): Point => [a[0] * factor, a[1] * factor];
export const dot = (a: Point, b: Point) => a[0] * b[0] + a[1] * b[1];
export const cross = (a: Point, b: Point) => a[0] * b[1] - a[1] * b[0];
export const distance = (a: Point, b: Point) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
export const between = (a: Point, b: Point, share = 0.5) => plus(a, minus(b, a), share);
export const leftOf = (a: Point): Point => [a[1], -a[0]];
export const placeOf = (node: { x: number; y: number }): Point => [node.x, node.y];
export const degreesOf = (a: Point) => (Math.atan2(a[1], a[0]) * 180) / Math.PI;
export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);
export const roundTo = (value: number, step: number) => Math.round(value / step) * step;

export function directionFrom(a: Point, b: Point): Point {
  const length = distance(a, b);
  return length ? scaled(minus(b, a), 1 / length) : [1, 0];
}

/** Clockwise on the page. */
export function turned([x, y]: Point, degrees: number): Point {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
}

export function nearestOn([a, b]: Segment, point: Point): Point {
  const along = minus(b, a);
  return plus(a, along, clamp(dot(minus(point, a), along) / (dot(along, along) || 1), 0, 1));
}

/** Where two segments cross, if they do. */
export function crossing([a, b]: Segment, [c, d]: Segment): Point | undefined {
  const [first, second, gap] = [minus(b, a), minus(d, c), minus(c, a)];
  // For segments on one line, the quotients below would be rounding noise.
  if (Math.abs(cross(first, second)) < 1e-9 * Math.abs(dot(first, second))) return undefined;
  const [t, u] = [cross(gap, second) / cross(first, second), cross(gap, first) / cross(first, second)];
  return t >= 0 && t <= 1 && u >= 0 && u <= 1 ? plus(a, first, t) : undefined;
}

export const segmentsOf = (points: Point[]) => points.slice(1).map((to, index): Segment => [points[index]!, to]);

export function boxAround(points: Point[], margin = 0): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return [left - margin, top - margin, right + margin, bottom + margin];
}

export const isInBox = (box: Box, p: Point) => p[0] >= box[0] && p[0] <= box[2] && p[1] >= box[1] && p[1] <= box[3];
export const overlap = (a: Box, b: Box) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

export const middleOfBox = (box: Box): Point => [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];

export function cornersOf([left, top, right, bottom]: Box): [Point, Point, Point, Point] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

/** The item with the lowest cost, if that is under the limit. */
export function least<T>(items: Iterable<T>, cost: (item: T) => number, limit = Infinity): T | undefined {
  let best: T | undefined;
  for (const item of items) {
    const value = cost(item);
    if (value < limit) [best, limit] = [item, value];
  }
  return best;
}

import type { Node, Wall } from "../../api/types";
import { signedArea, type Ring } from "./polygons";
import {
  between,
  boxAround,
  clamp,
  cross,
  directionFrom,
  distance,
  dot,
  leftOf,
  minus,
  nearestOn,
  placeOf,
  plus,
  segmentsOf,
  turned,
  type Box,
  type Point,
} from "./vectors";

const FACET_DEGREES = 5;
const MITRE_LIMIT = 2;
/** Bodies overlap by this much, so that rounding leaves no crack between them. */
const HAIRLINE = 0.002;

export interface WallShape {
  wall: Wall;
  start: Node;
  end: Node;
  /** The centre line. An arc's facets are all of one length. */
  points: Point[];
  length: number;
  /** Around the body and its mitres. */
  box: Box;
  /** A random number, so that a sum of stamps stands for a set of shapes. */
  stamp: number;
}

/** A wall as it leaves a node. */
export interface WallEnd {
  shape: WallShape;
  isStart: boolean;
  direction: Point;
}

export const hasBody = (wall: Wall) => (wall.kind === "solid" || wall.kind === "load_bearing") && wall.thickness > 0;

const shapes = new WeakMap<Wall, WallShape>();

/** The same object for as long as the wall and its nodes are. */
export function wallShape(wall: Wall, start: Node, end: Node): WallShape {
  const known = shapes.get(wall);
  if (known?.start === start && known.end === end) return known;
  const points = arcPoints(placeOf(start), placeOf(end), wall.bulge);
  const length = (points.length - 1) * distance(points[0]!, points[1]!);
  const box = boxAround(points, MITRE_LIMIT * wall.thickness);
  const shape = { wall, start, end, points, length, box, stamp: Math.floor(Math.random() * 2 ** 38) };
  shapes.set(wall, shape);
  return shape;
}

function arcPoints(start: Point, end: Point, bulge: number): Point[] {
  const sweep = (4 * Math.atan(bulge) * 180) / Math.PI;
  const facets = Math.ceil(Math.abs(sweep) / FACET_DEGREES);
  if (facets <= 1) return [start, end];
  const centre = plus(between(start, end), leftOf(minus(end, start)), -0.5 / Math.tan(2 * Math.atan(bulge)));
  const radius = minus(start, centre);
  const inner = Array.from({ length: facets - 1 }, (_, n) => plus(centre, turned(radius, (sweep * (n + 1)) / facets)));
  return [start, ...inner, end];
}

/** The place and heading at a distance along the centre line. */
export function stationAt({ points, length }: WallShape, offset: number) {
  const facets = ((points.length - 1) * offset) / (length || 1);
  const index = clamp(Math.floor(facets), 0, points.length - 2);
  const [from, to] = [points[index]!, points[index + 1]!];
  return { point: between(from, to, facets - index), direction: directionFrom(from, to) };
}

/** The place on the centre line that is nearest to a point. */
export function locate({ points, length }: WallShape, target: Point) {
  let best = { point: target, offset: 0, distance: Infinity };
  segmentsOf(points).forEach((facet, index) => {
    const point = nearestOn(facet, target);
    const offset = (index * length) / (points.length - 1) + distance(facet[0], point);
    if (distance(point, target) < best.distance) best = { point, offset, distance: distance(point, target) };
  });
  return best;
}

/** A stretch of the wall, square cut. */
export function strip(shape: WallShape, from = 0, to = shape.length, thickness = shape.wall.thickness): Ring {
  const facet = shape.length / (shape.points.length - 1);
  const offsets = [from - HAIRLINE];
  for (let n = Math.floor(from / facet) + 1; n * facet < to - HAIRLINE; n++) offsets.push(n * facet);
  const [left, right]: [Point[], Point[]] = [[], []];
  for (const offset of [...offsets, to + HAIRLINE]) {
    const [behind, ahead] = [stationAt(shape, offset - HAIRLINE), stationAt(shape, offset + HAIRLINE)];
    const mitre = leftOf(plus(behind.direction, ahead.direction));
    const reach = thickness / dot(mitre, mitre);
    left.push(plus(between(behind.point, ahead.point), mitre, reach));
    right.push(plus(between(behind.point, ahead.point), mitre, -reach));
  }
  return left.concat(right.reverse());
}

/** The wedge that square-cut walls leave open on the outside of a corner. The ends come in order of their angle. */
export function outerCorner(node: Point, ends: WallEnd[]): Ring | undefined {
  const solid = ends.filter((end) => hasBody(end.shape.wall));
  const index = solid.findIndex((end, n) => cross(solid.at(n - 1)!.direction, end.direction) < -1e-9);
  if (index < 0) return undefined;
  const [first, second] = [solid.at(index - 1)!, solid[index]!];
  const [a, b] = [first.shape.wall.thickness, second.shape.wall.thickness];
  const [firstFace, secondFace] = [
    plus(node, leftOf(first.direction), -a / 2),
    plus(node, leftOf(second.direction), b / 2),
  ];
  const back = cross(second.direction, minus(firstFace, secondFace)) / cross(second.direction, first.direction);
  const mitre = plus(firstFace, first.direction, -back);
  const isBehindBoth = back > 0 && dot(minus(secondFace, mitre), second.direction) > 0;
  const tip = isBehindBoth && distance(mitre, node) <= MITRE_LIMIT * Math.max(a, b) ? [mitre] : [];
  const wedge = [node, firstFace, ...tip, secondFace];
  return signedArea(wedge) < 0 ? wedge.reverse() : wedge;
}

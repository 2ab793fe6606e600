import type { Config, Fitting, Opening } from "../../api/types";
import { between, cornersOf, directionFrom, distance, leftOf, minus, plus, turned, type Point } from "./vectors";
import { stationAt, type WallShape } from "./walls";

/** A symbol or a label. */
export type Placed = Pick<Fitting, "id" | "centre" | "width" | "depth" | "angle">;

export interface Part {
  points: Point[];
  material: string | null;
  is_dashed?: boolean;
}

/** Places a point that is given as shares of the box's width and depth, from its centre. */
export const boxPoint = (box: Placed, [u, v]: Point) =>
  plus(box.centre, turned([u * box.width, v * box.depth], box.angle));
export const inBoxFrame = (box: Placed, point: Point) => turned(minus(point, box.centre), -box.angle);
export const BOX_CORNERS = cornersOf([-0.5, -0.5, 0.5, 0.5]);
export const boxOutline = (box: Placed) => BOX_CORNERS.map((corner) => boxPoint(box, corner));

export const drawingOf = (symbol: Fitting, config: Config) =>
  config.symbols[Object.hasOwn(config.symbols, symbol.type) ? symbol.type : "other"]!;

export function symbolParts(symbol: Fitting, config: Config): Part[] {
  return drawingOf(symbol, config).parts.map((part) => ({
    ...part,
    points: part.points.map((point) => boxPoint(symbol, point)),
  }));
}

/** The distances of the two jambs along the wall. */
export function reachOf({ offset, width }: Opening, shape: WallShape): [number, number] {
  return [Math.max(offset - width / 2, 0), Math.min(offset + width / 2, shape.length)];
}

export function jambsOf(opening: Opening, shape: WallShape) {
  return reachOf(opening, shape).map((offset) => stationAt(shape, offset).point) as [Point, Point];
}

/** Places the server's drawing of the opening; `OpeningPart` in its schema says what the numbers mean. */
export function openingParts(opening: Opening, shape: WallShape, config: Config, metresPerUnit: number): Part[] {
  const [from, to] = reachOf(opening, shape);
  if (to <= from) return [];
  const drawing = config.openings.find(({ when }) =>
    Object.entries(when).every(([name, values]) => values.includes(String(opening[name as keyof Opening]))),
  )!;
  const jambs = jambsOf(opening, shape);
  const width = drawing.follows_curve ? to - from : distance(...jambs);
  return drawing.parts.map((part) => ({
    ...part,
    points: part.points.map(([share, widths, thicknesses, metres]) => {
      const along = opening.hinge === "end" ? 1 - share : share;
      const { point, direction } = drawing.follows_curve
        ? stationAt(shape, from + along * width)
        : { point: between(...jambs, along), direction: directionFrom(...jambs) };
      const out = widths * width + thicknesses * shape.wall.thickness + metres / metresPerUnit;
      return plus(point, leftOf(direction), opening.swing === "left" ? out : -out);
    }),
  }));
}

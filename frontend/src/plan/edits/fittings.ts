import type { Config, Fitting, Floor, Label } from "../../api/types";
import { added, byUser, changed, find, inUnits } from "../document";
import { boxPoint, inBoxFrame, type Placed } from "../geometry/fittings";
import { graphOf } from "../geometry/graph";
import { degreesOf, dot, least, leftOf, minus, plus, scaled, turned, type Point } from "../geometry/vectors";
import { hasBody, locate, stationAt } from "../geometry/walls";

const TEXT_METRES = 0.25;
const SMALLEST_METRES = 0.05;
const FREE_STANDING = ["dining_table", "coffee_table", "car", "plant", "north"];

/** With `reach`, a symbol that is put down near a wall turns its back to it. */
export function addSymbol(floor: Floor, type: string, centre: Point, config: Config, reach: number): Floor {
  const drawing = config.symbols[type]!;
  const symbol: Fitting = {
    ...byUser("s"),
    type,
    centre,
    width: inUnits(floor, drawing.width),
    depth: inUnits(floor, drawing.depth),
    angle: 0,
  };
  return backToWall(added(floor, "symbols", symbol), symbol.id, reach, { turns: true });
}

/** Pushes a symbol up against a wall within `reach` of its back. Unless it `turns`, it must face away from it already. */
export function backToWall(floor: Floor, id: string, reach: number, { turns }: { turns: boolean }): Floor {
  const symbol = find(floor, "symbols", id);
  if (!symbol || !reach || FREE_STANDING.includes(symbol.type)) return floor;
  const { centre, depth, angle } = symbol;
  const seats = graphOf(floor)
    .near(centre, depth / 2 + reach)
    .filter((shape) => hasBody(shape.wall))
    .map((shape) => {
      const { offset, distance } = locate(shape, centre);
      const { point, direction } = stationAt(shape, offset);
      const inward = scaled(leftOf(direction), dot(leftOf(direction), minus(centre, point)) < 0 ? -1 : 1);
      const standOff = (shape.wall.thickness + depth) / 2;
      return { centre: plus(point, inward, standOff), inward, gap: distance - standOff };
    });
  const isFacing = (inward: Point) => dot(inward, turned([0, 1], angle)) > 0.99;
  const seat = least(seats, ({ gap, inward }) => (turns ? gap : isFacing(inward) ? Math.abs(gap) : Infinity), reach);
  return seat ? changed(floor, "symbols", [id], { centre: seat.centre, angle: degreesOf(leftOf(seat.inward)) }) : floor;
}

/** A note's depth is the size of its type, and its width follows from that. */
export function worded(text: string, depth: number): Pick<Label, "text" | "width" | "depth"> {
  const ems = [...text].reduce((sum, character) => sum + (character > "\u2e7f" ? 1 : 0.56), 0);
  return { text, depth, width: depth * Math.max(ems, 1) };
}

export function addText(floor: Floor, centre: Point): Floor {
  return added(floor, "labels", {
    ...byUser("t"),
    ...worded("Text", inUnits(floor, TEXT_METRES)),
    type: "other",
    centre,
    angle: 0,
  });
}

export const addDimension = (floor: Floor, start: Point, end: Point) =>
  added(floor, "dimensions", { ...byUser("m"), start, end, metres: null });

/** Symbols and notes alike. */
export function changeBoxes(floor: Floor, ids: string[], change: (box: Placed) => Partial<Placed>): Floor {
  return changed(changed(floor, "symbols", ids, change), "labels", ids, change);
}

/** Drags one corner, given as shares of the box, while the opposite one stays. */
export function resizeBox(floor: Floor, id: string, corner: Point, to: Point): Floor {
  const isText = floor.labels.some((label) => label.id === id);
  return changeBoxes(floor, [id], (box) => {
    const fixed = { ...box, centre: boxPoint(box, scaled(corner, -1)) };
    const [x, y] = inBoxFrame(fixed, to);
    const smallest = inUnits(floor, SMALLEST_METRES);
    const depth = Math.max(2 * corner[1] * y, smallest);
    const width = isText ? (box.width * depth) / box.depth : Math.max(2 * corner[0] * x, smallest);
    return { width, depth, centre: boxPoint({ ...fixed, width, depth }, corner) };
  });
}

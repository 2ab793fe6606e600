/** The plan as the SVG export draws it. */

import type { Config, Floor, Node } from "../../api/types";
import { inUnits, isInferred, notesOf } from "../../plan/document";
import { graphOf } from "../../plan/geometry/graph";
import { between, directionFrom, leftOf, placeOf, plus, type Segment } from "../../plan/geometry/vectors";
import { hasBody, outerCorner, type WallShape } from "../../plan/geometry/walls";
import { figuresOf } from "../figures";
import { lengthAlong } from "../lengths";
import type { EditorState } from "../store";
import { partsBox, symbolBox } from "./damage";
import { bodyPath, openingPaths, openingsByWall, pathOf, symbolPaths, type PaintedPart } from "./paths";
import { MUTED, readingAngle, type Pen } from "./pen";

const RAILING_METRES = 0.05;
const TICK_PIXELS = 5;
const INFERRED_OPACITY = 0.45;

export function solidPath(floor: Floor, shapes = graphOf(floor).shapes) {
  const [graph, openings] = [graphOf(floor), openingsByWall(floor)];
  const solid = shapes.filter(({ wall }) => hasBody(wall));
  // Measured walls are painted last, and turn their corners as if no inferred wall met them.
  const isKnown = solid.every(({ wall }) => !isInferred(wall));
  const endsAt = (id: string) => graph.endsAt(id).filter(({ shape }) => !isKnown || !isInferred(shape.wall));
  const wedgeAt = (node: Node) => outerCorner(placeOf(node), endsAt(node.id));
  const nodes = new Set(solid.flatMap(({ start, end }) => [start, end]));
  const path = pathOf([...nodes].map(wedgeAt).filter((wedge) => wedge !== undefined));
  for (const shape of solid) path.addPath(bodyPath(shape, ...(openings.get(shape.wall.id) ?? [])));
  return path;
}

export function paintDrawing(pen: Pen, floor: Floor, { config, units }: EditorState) {
  const graph = graphOf(floor);
  const shapes = graph.shapes.filter(({ box }) => pen.sees(box));
  const ink = config.materials.wall!.drawn;
  const faint = config.materials.inferred_wall!.drawn;
  const [inferred, known] = [
    shapes.filter(({ wall }) => isInferred(wall)),
    shapes.filter(({ wall }) => !isInferred(wall)),
  ];

  pen.stroke(linesOf(inferred, "divider"), faint, 1, 4);
  pen.stroke(linesOf(known, "divider"), MUTED, 1, 4);
  for (const symbol of floor.symbols)
    if (pen.sees(symbolBox(symbol))) paintParts(pen, symbolPaths(symbol, config), config, MUTED);
  paintWalls(pen, floor, inferred, faint);
  paintWalls(pen, floor, known, ink);
  for (const opening of floor.openings) {
    const parts = openingPaths(opening, graph.walls.get(opening.wall)!, config, floor.scale.metres_per_unit);
    if (pen.sees(partsBox(parts))) paintParts(pen, parts, config, ink, isInferred(opening));
  }

  const { labels, dimensions } = notesOf(floor);
  for (const { text, centre, angle, depth } of labels) {
    pen.font(depth / pen.pixel);
    pen.at(centre, angle, () => pen.text(text, 0, ink));
  }
  for (const { start, end } of dimensions) {
    const { line, amount, isInferred: isGuess } = lengthAlong(floor, [start, end]);
    paintDimension(pen, line, ink, figuresOf(floor, units, isGuess).length(amount));
  }
}

const linesOf = (shapes: WallShape[], kind: string) =>
  pathOf(
    shapes.filter(({ wall }) => wall.kind === kind).map(({ points }) => points),
    false,
  );

function paintWalls(pen: Pen, floor: Floor, shapes: WallShape[], colour: string) {
  if (!shapes.length) return;
  const railing = Math.max(inUnits(floor, RAILING_METRES) / pen.pixel, 2);
  pen.context.lineCap = "square";
  pen.stroke(linesOf(shapes, "railing"), colour, railing + 1.5);
  pen.stroke(linesOf(shapes, "railing"), "white", railing - 0.5);
  pen.context.lineCap = "butt";
  pen.fill(solidPath(floor, shapes), colour);
}

function paintParts(pen: Pen, parts: PaintedPart[], config: Config, outline: string, isFaint = false) {
  if (isFaint) pen.context.globalAlpha = INFERRED_OPACITY;
  for (const { path, material, is_dashed } of parts) {
    if (material) pen.fill(path, config.materials[material]!.drawn);
    pen.stroke(path, outline, 0.8, is_dashed || (isFaint && !material) ? 3 : undefined);
  }
  if (isFaint) pen.context.globalAlpha = 1;
}

/** The figure stands `lift` pixels above the line. */
export function paintDimension(pen: Pen, line: Segment, colour: string, figure?: string, lift = 15) {
  const across = leftOf(directionFrom(...line));
  const ticks = line.map((end) => [-1, 1].map((side) => plus(end, across, side * TICK_PIXELS * pen.pixel)));
  pen.stroke(pathOf([line, ...ticks], false), colour);
  if (!figure) return;
  pen.font(12, 600);
  pen.at(between(...line), readingAngle(line), (context) => {
    const width = 12 * pen.ems(figure) + 8;
    context.fillStyle = "#ffffffe6";
    context.fillRect(-width / 2, -lift - 9, width, 17);
    pen.text(figure, -lift, colour);
  });
}

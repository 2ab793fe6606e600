import type { Floor, Opening } from "../../api/types";
import { added, byUser, changed, find, inUnits } from "../document";
import { withoutDoubts } from "../doubts";
import { reachOf } from "../geometry/fittings";
import { graphOf } from "../geometry/graph";
import { between, clamp, cross, dot, least, minus, type Point, type Segment } from "../geometry/vectors";
import { locate, stationAt, type WallShape } from "../geometry/walls";
import { OTHER, reversed, seated } from "./seating";

const USUAL_METRES = { door: 0.8, window: 1.2 };
const WIDEST_LEAF_METRES = 1.15;
const NARROWEST_METRES = 0.2;

type Style = Pick<Opening, "kind" | "door_type" | "leaf">;

const door = (leaf: Opening["leaf"], door_type: Opening["door_type"] = "standard"): Style => ({
  kind: "door",
  leaf,
  door_type,
});

export const OPENING_STYLES = {
  Door: door("swing"),
  "Front door": door("swing", "entrance"),
  "Double door": door("double"),
  "Sliding door": door("sliding"),
  "Folding door": door("folding"),
  "Open doorway": door(null, "open"),
  Window: { kind: "window", door_type: null, leaf: null },
} satisfies Record<string, Style>;

export type StyleName = keyof typeof OPENING_STYLES;

export function styleOf({ kind, door_type, leaf }: Opening): StyleName {
  if (kind === "window") return "Window";
  if (door_type === "open") return "Open doorway";
  if (leaf && leaf !== "swing")
    return ({ double: "Double door", sliding: "Sliding door", folding: "Folding door" } as const)[leaf];
  return door_type === "entrance" ? "Front door" : "Door";
}

export function restyle(floor: Floor, ids: string[], name: StyleName): Floor {
  const style = OPENING_STYLES[name];
  return changed(withoutDoubts(floor, "unsure_opening", ids), "openings", ids, ({ hinge, swing }) =>
    style.leaf
      ? { ...style, hinge: hinge ?? "start", swing: swing ?? "right" }
      : { ...style, hinge: null, swing: null },
  );
}

export function flip(floor: Floor, ids: string[], what: "hinge" | "swing"): Floor {
  return changed(floor, "openings", ids, (opening) => {
    if (!opening.hinge || !opening.swing) return { hinge: opening.hinge ?? "start", swing: opening.swing ?? "right" };
    return { [what]: OTHER[opening[what]!] };
  });
}

/** The nearest wall that can hold an opening. */
function seatNear(floor: Floor, point: Point, reach: number) {
  const walls = graphOf(floor)
    .near(point, reach)
    .filter((shape) => shape.wall.kind !== "divider");
  const shape = least(walls, (one) => locate(one, point).distance - one.wall.thickness / 2, reach);
  return shape && { shape, offset: locate(shape, point).offset };
}

/** Keeps an opening clear of the walls at its wall's two ends, where there is room. */
function clearOfCorners(floor: Floor, opening: Opening, shape: WallShape, offset: number) {
  const [first, last] = [shape.start, shape.end].map((node) => {
    const { direction } = stationAt(shape, node === shape.start ? 0 : shape.length);
    const across = graphOf(floor)
      .endsAt(node.id)
      .filter((end) => Math.abs(cross(end.direction, direction)) > 0.5);
    return Math.max(0, ...across.map((end) => end.shape.wall.thickness / 2)) + opening.width / 2;
  }) as [number, number];
  return seated(
    opening,
    shape,
    first + last < shape.length ? clamp(offset, first, shape.length - last) : shape.length / 2,
  );
}

/** A door opens towards the side that the point is on, and hangs from the nearer end of the wall. */
export function addOpening(floor: Floor, kind: Opening["kind"], point: Point, reach: number): Floor {
  const seat = seatNear(floor, point, reach);
  if (!seat) return floor;
  const station = stationAt(seat.shape, seat.offset);
  const opening: Opening = {
    ...byUser("o"),
    ...OPENING_STYLES[kind === "door" ? "Door" : "Window"],
    wall: seat.shape.wall.id,
    offset: seat.offset,
    width: inUnits(floor, USUAL_METRES[kind]),
    hinge: kind === "door" ? (seat.offset < seat.shape.length / 2 ? "start" : "end") : null,
    swing: kind === "door" ? (cross(station.direction, minus(point, station.point)) < 0 ? "left" : "right") : null,
  };
  return added(floor, "openings", clearOfCorners(floor, opening, seat.shape, seat.offset));
}

/** From jamb to jamb, on the wall nearest to the middle of the line. */
export function spanOpening(floor: Floor, kind: Opening["kind"], line: Segment, reach: number): Floor {
  const placed = addOpening(floor, kind, between(...line), reach);
  if (placed === floor) return floor;
  const opening = placed.openings.at(-1)!;
  const shape = graphOf(floor).walls.get(opening.wall)!;
  const [from, to] = [locate(shape, line[0]).offset, locate(shape, line[1]).offset];
  const width = Math.max(Math.abs(to - from), inUnits(floor, NARROWEST_METRES));
  const leaf = opening.leaf && (width > inUnits(floor, WIDEST_LEAF_METRES) ? "double" : "swing");
  const hinge = opening.hinge && (from < to ? "start" : "end");
  return added(floor, "openings", seated({ ...opening, width, hinge, leaf }, shape, (from + to) / 2));
}

/** Adds a finished opening to the nearest wall. */
export function placeOpening(floor: Floor, opening: Opening, point: Point): Floor {
  const seat = seatNear(floor, point, Infinity);
  return seat ? added(floor, "openings", clearOfCorners(floor, opening, seat.shape, seat.offset)) : floor;
}

/** Onto the wall nearest to the point, or along its own when none is near. */
export function moveOpening(floor: Floor, id: string, point: Point, reach = 0): Floor {
  const opening = find(floor, "openings", id)!;
  const own = graphOf(floor).walls.get(opening.wall)!;
  const { shape, offset } = seatNear(floor, point, reach) ?? { shape: own, offset: locate(own, point).offset };
  const isReversed =
    shape !== own && dot(stationAt(shape, offset).direction, stationAt(own, opening.offset).direction) < -0.5;
  return changed(
    floor,
    "openings",
    [id],
    clearOfCorners(floor, isReversed ? reversed(opening) : opening, shape, offset),
  );
}

export function setOpeningWidth(floor: Floor, ids: string[], width: number): Floor {
  const { walls } = graphOf(floor);
  return changed(floor, "openings", ids, (opening) =>
    seated({ ...opening, width }, walls.get(opening.wall)!, opening.offset),
  );
}

/** The other jamb stays where it is. */
export function moveJamb(floor: Floor, id: string, jamb: 0 | 1, point: Point): Floor {
  const opening = find(floor, "openings", id)!;
  const shape = graphOf(floor).walls.get(opening.wall)!;
  const fixed = reachOf(opening, shape)[jamb ? 0 : 1];
  const sense = jamb ? 1 : -1;
  const width = Math.max(sense * (locate(shape, point).offset - fixed), inUnits(floor, NARROWEST_METRES));
  return changed(floor, "openings", [id], seated({ ...opening, width }, shape, fixed + (sense * width) / 2));
}

/** Plans and checks that the tests share. */

import type { Floor } from "../api/types";
import { blankFloor, LAYERS } from "./document";
import { addOpening } from "./edits/openings";
import { drawWalls } from "./edits/walls";
import { roomsOf } from "./geometry/faces";
import { graphOf } from "./geometry/graph";
import {
  cornersOf,
  crossing,
  distance,
  least,
  overlap,
  placeOf,
  segmentsOf,
  type Box,
  type Point,
} from "./geometry/vectors";
import { locate } from "./geometry/walls";

export const drawBox = (floor: Floor, box: Box) => drawWalls(floor, [...cornersOf(box), cornersOf(box)[0]]);

/** 8 m by 4 m in centimetres, with walls 12 thick, a partition at x = 300, and a door in the top wall at x = 550. */
export function twoRooms() {
  const floor = drawBox(drawBox(blankFloor(), [0, 0, 300, 400]), [300, 0, 800, 400]);
  return addOpening(floor, "door", [550, 5], 10);
}

export const wallAt = (floor: Floor, point: Point) =>
  least(graphOf(floor).shapes, (shape) => locate(shape, point).distance)!.wall.id;
export const areasOf = (floor: Floor) =>
  roomsOf(floor)
    .map(({ face }) => Math.round(face.area))
    .sort((a, b) => a - b);

/** All that the server would refuse, and all that the geometry takes for granted. */
export function faultsOf(floor: Floor): string[] {
  const ids = LAYERS.flatMap((layer) => floor[layer].map(({ id }) => id));
  const { shapes, walls, endsAt } = graphOf(floor);
  const facets = shapes.flatMap((shape) => segmentsOf(shape.points).map((facet) => ({ shape, facet })));
  const crosses = facets.some((a, index) =>
    facets.slice(index + 1).some((b) => {
      const point = a.shape !== b.shape && overlap(a.shape.box, b.shape.box) && crossing(a.facet, b.facet);
      return point && floor.nodes.every((node) => distance(placeOf(node), point) > 1);
    }),
  );
  const faults = {
    "shared id": new Set(ids).size < ids.length,
    "not a number": /(?<!"(confidence|uncertainty|source|datum|boundary|door_type|leaf|hinge|swing|metres)":)null/.test(
      JSON.stringify(floor),
    ),
    "wall of no length": shapes.some((shape) => !shape.length),
    "loose node": floor.nodes.some(({ id }) => !endsAt(id).length),
    "walls cross with no node": crosses,
    "opening off its wall": floor.openings.some(
      ({ wall, offset, width }) =>
        !(width > 0 && offset - width / 2 > -1e-6 && offset + width / 2 < (walls.get(wall)?.length ?? 0) + 1e-6),
    ),
    "room with no face of its own": roomsOf(floor).length < floor.rooms.length,
  };
  return Object.entries(faults).flatMap(([name, isSo]) => (isSo ? name : []));
}

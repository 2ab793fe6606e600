import type { Floor, Opening } from "../../api/types";
import { inUnits } from "../document";
import { graphOf } from "../geometry/graph";
import { clamp, dot, least, minus, plus, scaled } from "../geometry/vectors";
import { locate, stationAt, type WallShape } from "../geometry/walls";

const REACH_METRES = 0.3;

export const OTHER = { start: "end", end: "start", left: "right", right: "left" } as const;

/** The same door, for a wall that runs the other way. */
export function reversed(opening: Opening): Opening {
  return { ...opening, hinge: opening.hinge && OTHER[opening.hinge], swing: opening.swing && OTHER[opening.swing] };
}

/** On a wall, as near to an offset as it fits. */
export function seated(opening: Opening, shape: WallShape, offset: number): Opening {
  const width = Math.min(opening.width, shape.length);
  return { ...opening, wall: shape.wall.id, width, offset: clamp(offset, width / 2, shape.length - width / 2) };
}

/** Keeps doors and windows where they were while their walls are moved (`edited`), and then cut or merged (`joined`). */
export function seatOpenings(before: Floor, edited: Floor, joined: Floor): Opening[] {
  const [old, moved, graph] = [graphOf(before), graphOf(edited), graphOf(joined)];
  const reach = inUnits(joined, REACH_METRES);
  return edited.openings.flatMap((opening) => {
    const [was, own] = [old.walls.get(opening.wall), graph.walls.get(opening.wall)];
    if (own && own === was) return opening;
    const { point, direction } = wantedStation(opening, was, moved.walls.get(opening.wall)!);
    const seats = [...graph.near(point, reach), ...(own ? [own] : [])]
      .map((shape) => {
        const place = locate(shape, point);
        return { shape, ...place, sense: dot(stationAt(shape, place.offset).direction, direction) };
      })
      .filter(({ shape, distance, sense }) => shape === own || (distance < reach && Math.abs(sense) > 0.9))
      .filter(({ shape }) => shape.wall.kind !== "divider");
    const seat = least(seats, ({ shape, distance }) => distance + Math.max(opening.width - shape.length, 0));
    return seat ? seated(seat.sense < 0 ? reversed(opening) : opening, seat.shape, seat.offset) : [];
  });
}

/** A wall that is carried or bent takes its openings along. One that is stretched slides under them. */
function wantedStation(opening: Opening, was: WallShape | undefined, now: WallShape) {
  if (!was) return stationAt(now, opening.offset);
  if (was.wall.bulge || now.wall.bulge || Math.abs(was.length - now.length) < 1e-6) {
    return stationAt(now, (opening.offset * now.length) / was.length);
  }
  const [old, line] = [stationAt(was, opening.offset), stationAt(now, 0)];
  return {
    point: plus(line.point, line.direction, dot(minus(old.point, line.point), line.direction)),
    direction: scaled(line.direction, dot(old.direction, line.direction) < 0 ? -1 : 1),
  };
}

import { find } from "../../plan/document";
import { backToWall } from "../../plan/edits/fittings";
import { moveOpening } from "../../plan/edits/openings";
import { moveLabel } from "../../plan/edits/rooms";
import { moveElements, wallsAmong } from "../../plan/edits/selections";
import { moveCorner, normalOf, runOf, slideWalls } from "../../plan/edits/sliding";
import { graphOf } from "../../plan/geometry/graph";
import { distance, dot, least, minus, placeOf, plus, scaled, type Point } from "../../plan/geometry/vectors";
import { locate, stationAt } from "../../plan/geometry/walls";
import { preview } from "../history";
import { snapPoint, snapSlide } from "../snapping";
import { settledFloor } from "../store";
import { snappingFor, type Drag, type Pointer } from "./tool";

/** Each move starts again from the floor as it was, so that nothing passed on the way leaves a trace. */
export function dragElements(ids: string[], start: Pointer): Drag {
  const floor = settledFloor();
  const graph = graphOf(floor);
  const id = ids.length === 1 ? ids[0]! : "";
  const [node, shape, opening] = [graph.nodes.get(id), graph.walls.get(id), find(floor, "openings", id)];
  const carried = (point: Point, pointer: Pointer) => plus(point, minus(pointer.at, start.at));

  function move(pointer: Pointer) {
    const snapping = snappingFor(pointer);
    if (node) {
      const { point, guides } = snapPoint(snapping, carried(placeOf(node), pointer), { except: id });
      return preview(moveCorner(floor, id, point, { freely: !pointer.pull }), { guides });
    }
    if (shape) {
      const normal = normalOf(floor, id);
      const { amount, guides } = snapSlide(
        snapping,
        locate(shape, start.at).point,
        normal,
        dot(minus(pointer.at, start.at), normal),
      );
      return preview(slideWalls(floor, pointer.pull ? runOf(floor, id) : [id], scaled(normal, amount)), { guides });
    }
    if (opening) {
      const middle = stationAt(graph.walls.get(opening.wall)!, opening.offset).point;
      const isOnOwnWall = locate(graph.walls.get(opening.wall)!, pointer.at).distance < 3 * pointer.reach;
      return preview(
        moveOpening(
          floor,
          id,
          isOnOwnWall ? carried(middle, pointer) : pointer.at,
          isOnOwnWall ? 0 : 3 * pointer.reach,
        ),
      );
    }
    const corners = wallsAmong(floor, ids).flatMap((wall) =>
      [wall.start, wall.end].map((end) => placeOf(graph.nodes.get(end)!)),
    );
    const held = least(corners, (corner) => distance(corner, start.at));
    if (!held)
      return preview(
        backToWall(moveElements(floor, ids, minus(pointer.at, start.at)), id, pointer.pull, { turns: false }),
      );
    const { point, guides } = snapPoint(snapping, carried(held, pointer));
    preview(moveElements(floor, ids, minus(point, held)), { guides });
  }

  return { move };
}

export function dragRoomLabel(id: string, start: Pointer): Drag {
  const floor = settledFloor();
  const { anchor } = find(floor, "rooms", id)!;
  return {
    move({ at }) {
      const moved = moveLabel(floor, id, plus(anchor, minus(at, start.at)));
      if (moved) preview(moved);
    },
  };
}

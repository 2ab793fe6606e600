import type { Floor } from "../api/types";
import { changed, find } from "../plan/document";
import { changeBoxes, resizeBox } from "../plan/edits/fittings";
import { moveJamb } from "../plan/edits/openings";
import { moveEvidenceEnd } from "../plan/edits/scale";
import { bendWall } from "../plan/edits/walls";
import { BOX_CORNERS, boxPoint, jambsOf } from "../plan/geometry/fittings";
import { graphOf } from "../plan/geometry/graph";
import { degreesOf, minus, roundTo, type Point } from "../plan/geometry/vectors";
import { stationAt } from "../plan/geometry/walls";
import type { EditorState } from "./store";

const TURN_HANDLE_PIXELS = 24;
const TURN_STEP = 15;

export interface Handle {
  at: Point;
  isRound?: boolean;
  /** `reach` is 0 while snapping is suspended. */
  drag: (to: Point, reach: number) => Floor;
}

/** Those of the one thing that is selected, and of the printed dimension lines while the scale is shown. */
export function handlesOf(floor: Floor, { selection, view, tab }: EditorState): Handle[] {
  const own = selection.length === 1 ? elementHandles(floor, selection[0]!, view.scale) : [];
  return tab === "scale" ? [...own, ...evidenceHandles(floor)] : own;
}

function elementHandles(floor: Floor, id: string, pixelsPerUnit: number): Handle[] {
  const { walls } = graphOf(floor);
  const [shape, opening, dimension] = [walls.get(id), find(floor, "openings", id), find(floor, "dimensions", id)];
  if (shape?.wall.bulge) {
    return [
      {
        at: stationAt(shape, shape.length / 2).point,
        isRound: true,
        drag: (to, reach) => bendWall(floor, id, to, reach),
      },
    ];
  }
  if (opening) {
    return jambsOf(opening, walls.get(opening.wall)!).map((at, jamb) => ({
      at,
      drag: (to) => moveJamb(floor, id, jamb as 0 | 1, to),
    }));
  }
  if (dimension) {
    return ENDS.map((end) => ({ at: dimension[end], drag: (to) => changed(floor, "dimensions", [id], { [end]: to }) }));
  }
  const box = find(floor, "symbols", id) ?? find(floor, "labels", id);
  if (!box) return [];
  const turn = (to: Point, reach: number) => {
    const angle = degreesOf(minus(to, box.centre)) + 90;
    return changeBoxes(floor, [id], () => ({ angle: reach ? roundTo(angle, TURN_STEP) : angle }));
  };
  return [
    ...BOX_CORNERS.map((corner) => ({
      at: boxPoint(box, corner),
      drag: (to: Point) => resizeBox(floor, id, corner, to),
    })),
    { at: boxPoint(box, [0, -0.5 - TURN_HANDLE_PIXELS / pixelsPerUnit / box.depth]), isRound: true, drag: turn },
  ];
}

const ENDS = ["start", "end"] as const;

function evidenceHandles(floor: Floor): Handle[] {
  return floor.scale.evidence.flatMap(({ element }) => {
    const line = find(floor, "dimensions", element);
    return line
      ? ENDS.map((end) => ({ at: line[end], drag: (to: Point) => moveEvidenceEnd(floor, line.id, end, to) }))
      : [];
  });
}

import type { Floor } from "../api/types";
import { boundsOf, inUnits } from "../plan/document";
import { stacking } from "../plan/edits/floors";
import { apply, inverse } from "../plan/geometry/matrix";
import { boxAround, cornersOf, middleOfBox, type Box, type Point } from "../plan/geometry/vectors";
import { editor, ghostFloor, IDLE, settledFloor, update } from "./store";
import { fit, pan, zoomAt, type Size } from "./viewport";

const EMPTY_METRES = 6;
/** What is zoomed to is shown with at least this much on each side of its middle. */
const SURROUNDINGS_METRES = 2.5;

export const panBy = (step: Point) => update({ view: pan(editor().view, step), isFitted: false });

export function zoomBy(factor: number, at?: Point) {
  const { view, size } = editor();
  const fixed = at ?? [size.width / 2, size.height / 2];
  update({ view: zoomAt(view, fixed, factor, settledFloor().scale.metres_per_unit), isFitted: false });
}

export function fitView() {
  update({ view: fit(widened(contentOf(settledFloor())), editor().size), isFitted: true });
}

export function zoomTo(box: Box) {
  const margin = inUnits(settledFloor(), 1);
  update({ view: fit(widened(boxAround(cornersOf(box), margin)), editor().size), isFitted: false });
}

export function resize(size: Size) {
  update({ size });
  if (editor().isFitted) fitView();
}

export function showFloor(floorId: string) {
  if (floorId !== editor().floorId) update({ ...IDLE, floorId, selection: [], plan: editor().settled });
}

function widened(box: Box) {
  const least = boxAround([middleOfBox(box)], inUnits(settledFloor(), SURROUNDINGS_METRES));
  return boxAround([...cornersOf(box), ...cornersOf(least)]);
}

/** What is drawn; on an empty floor, what it will be drawn over. */
function contentOf(floor: Floor): Box {
  const [own, ghost, { source }] = [boundsOf(floor), ghostFloor(), floor];
  if (own) return own;
  if (source)
    return boxAround(
      cornersOf([0, 0, source.width, source.height]).map((corner) => apply(inverse(source.transform), corner)),
    );
  const below = ghost && boundsOf(ghost);
  if (below) return boxAround(cornersOf(below).map((corner) => apply(stacking(ghost, floor), corner)));
  return boxAround([[0, 0]], inUnits(floor, EMPTY_METRES));
}

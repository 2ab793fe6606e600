import type { Doubt, Floor, Plan } from "../api/types";
import { isEstimated, layerOf } from "./document";
import { roomShape } from "./geometry/faces";

/** A doubt lapses when an edit has answered it. */
function stands(floor: Floor, { kind, element }: Doubt) {
  if (kind === "estimated_scale") return isEstimated(floor);
  if (kind !== "no_door") return !element || layerOf(floor, element) !== undefined;
  const walls = roomShape(floor, element ?? undefined)?.face.walls;
  if (!walls) return false;
  const hasDoor = floor.openings.some((opening) => opening.kind === "door" && walls.includes(opening.wall));
  return !hasDoor && !floor.walls.some((wall) => wall.kind === "divider" && walls.includes(wall.id));
}

export function openDoubts(plan: Plan) {
  return plan.floors.flatMap((floor) =>
    floor.doubts.filter((doubt) => stands(floor, doubt)).map((doubt) => ({ floor, doubt })),
  );
}

export function withoutDoubts(floor: Floor, kind: Doubt["kind"], elements: (string | null)[]): Floor {
  return { ...floor, doubts: floor.doubts.filter((doubt) => doubt.kind !== kind || !elements.includes(doubt.element)) };
}

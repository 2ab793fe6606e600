import { Raycaster, Vector3, type Object3D } from "three";

import { meshesIn } from "./meshes";

export const ELBOW_METRES = 0.25;
/** Where a window's wall is whole, and a railing is in the way. */
const KNEE_METRES = 0.3;
const SOLID = ["wall", "inferred_wall", "railing"];

/** Moves one axis at a time, so that a wall met at a slant is slid along. Says whether it got anywhere. */
export function step(storey: Object3D, place: Vector3, by: Vector3) {
  const solid = meshesIn(storey).filter(({ name }) => SOLID.includes(name));
  let hasMoved = false;
  for (const part of [new Vector3(by.x, 0, 0), new Vector3(0, 0, by.z)]) {
    const knee = place.clone().setY(storey.position.y + KNEE_METRES);
    const ray = new Raycaster(knee, part.clone().normalize(), 0, part.length() + ELBOW_METRES);
    if (part.length() < 1e-3 || ray.intersectObjects(solid, false).length) continue;
    place.add(part);
    hasMoved = true;
  }
  return hasMoved;
}

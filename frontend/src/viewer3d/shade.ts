import { BufferGeometry, Float32BufferAttribute, Triangle, Vector3 } from "three";

import type { Shape } from "./glb";

/** Where the light comes from. */
export const SUN = new Vector3(-0.7, 2, 0.9).normalize();
/** Just over a floor and its hatching. */
const LIFT = 0.008;
/** How far the shade reaches from the foot of a wall, and the most that the sun adds on its far side. */
const [REACH_METRES, CAST_METRES] = [0.35, 0.45];
/** Shorter sides, such as a chair's legs, would add many faces and no shade to speak of. */
const SHORTEST_METRES = 0.1;

/**
 * Soft shade on the floor, as a strip that fades away from the foot of each upright face. A shadow map needs the model
 * drawn twice and many samples at each pixel, and grows coarse on a large plan.
 */
export function shadeOf(shapes: Shape[]) {
  const [corners, colours, strips]: [number[], number[], number[]] = [[], [], []];
  const [triangle, out, far] = [new Triangle(), new Vector3(), new Vector3()];
  const away = SUN.clone().setY(0).normalize().negate();
  for (const { places, faces } of shapes) {
    const [arriving, leaving] = [new Map<number, number>(), new Map<number, number>()];
    const heightOf = (corner: number) => places[3 * faces[corner]! + 1]!;
    for (let face = 0; face < faces.length; face += 3) {
      for (let side = 0; side < 3; side++) {
        const from = face + side;
        const to = face + ((side + 1) % 3);
        const top = face + ((side + 2) % 3);
        if (heightOf(from) !== 0 || heightOf(to) !== 0 || heightOf(top) < 0.1) continue;
        const a = triangle.a.fromArray(places, 3 * faces[from]!);
        const b = triangle.b.fromArray(places, 3 * faces[to]!);
        if (a.distanceTo(b) < SHORTEST_METRES) continue;
        triangle.c.fromArray(places, 3 * faces[top]!);
        const reach = REACH_METRES + CAST_METRES * Math.max(0, triangle.getNormal(out).dot(away));
        far.copy(out).multiplyScalar(reach * Math.min(1, heightOf(top)));
        const first = corners.length / 3;
        corners.push(a.x, LIFT, a.z, b.x, LIFT, b.z, b.x + far.x, LIFT, b.z + far.z, a.x + far.x, LIFT, a.z + far.z);
        colours.push(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 0);
        strips.push(first, first + 2, first + 1, first, first + 3, first + 2);
        leaving.set(faces[from]!, first);
        arriving.set(faces[to]!, first);
      }
    }
    // The wedge between two strips at an outer corner. At an inner corner it faces down, and is not drawn.
    for (const [vertex, before] of arriving) {
      const after = leaving.get(vertex);
      if (after !== undefined) strips.push(after, before + 2, after + 3);
    }
  }
  return new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(corners, 3))
    .setAttribute("color", new Float32BufferAttribute(colours, 4))
    .setIndex(strips);
}

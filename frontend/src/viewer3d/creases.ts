import { Triangle, Vector3 } from "three";

const FLAT = Math.cos(Math.PI / 6);

/** The edges at which a closed mesh folds, as pairs of vertices. `EdgesGeometry` finds them by text keys, far slower. */
export function creasesOf(places: Float32Array, faces: Uint32Array) {
  const [triangle, creases] = [new Triangle(), [] as number[]];
  const normalAcross = new Map<number, Vector3>();
  for (let face = 0; face < faces.length; face += 3) {
    triangle.a.fromArray(places, 3 * faces[face]!);
    triangle.b.fromArray(places, 3 * faces[face + 1]!);
    triangle.c.fromArray(places, 3 * faces[face + 2]!);
    const normal = triangle.getNormal(new Vector3());
    for (let side = 0; side < 3; side++) {
      const from = faces[face + side]!;
      const to = faces[face + ((side + 1) % 3)]!;
      // The face on the other side lists the edge the other way.
      const across = normalAcross.get(to * places.length + from);
      if (!across) normalAcross.set(from * places.length + to, normal);
      else if (across.dot(normal) < FLAT) creases.push(from, to);
    }
  }
  return Uint32Array.from(creases);
}

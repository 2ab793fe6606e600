import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
} from "three";

import type { Finish, Shape, Storey } from "./glb";

/** Shows the walls as cut through, so that the plan can be read from above. */
const CUT: Finish = { name: "cut", pbrMetallicRoughness: { baseColorFactor: [0.045, 0.053, 0.062, 1] } };

/** Makes storeys into three.js's objects. It keeps their materials, so that no shader is set up twice. */
export class Workshop {
  readonly #materials = new Map<string, MeshLambertMaterial>();
  readonly #lines = new LineBasicMaterial({ color: "#3b4450", transparent: true, opacity: 0.3 });

  build({ batches, origin, ceiling }: Storey) {
    const group = new Group();
    group.position.set(...origin);
    for (const batch of batches) {
      const places = new BufferAttribute(batch.places, 3);
      const indexed = (indices: Uint32Array) =>
        new BufferGeometry().setAttribute("position", places).setIndex(new BufferAttribute(indices, 1));
      const [faces, tops] = batch.finish.name === "wall" ? splitAt(ceiling, batch) : [batch.faces];
      group.add(this.#mesh(indexed(faces), batch.finish), new LineSegments(indexed(batch.creases), this.#lines));
      if (tops) group.add(this.#mesh(indexed(tops), CUT));
    }
    return group;
  }

  dispose() {
    for (const material of [this.#lines, ...this.#materials.values()]) material.dispose();
  }

  #mesh(geometry: BufferGeometry, finish: Finish) {
    const material = this.#materials.get(finish.name) ?? materialOf(finish);
    this.#materials.set(finish.name, material);
    const isOpaque = !material.transparent;
    return Object.assign(new Mesh(geometry, material), {
      name: finish.name,
      castShadow: isOpaque,
      receiveShadow: isOpaque,
    });
  }
}

export const meshesIn = (object: Object3D) => object.getObjectsByProperty("isMesh", true) as Mesh[];

function materialOf({ pbrMetallicRoughness: { baseColorFactor } }: Finish) {
  const [red, green, blue, opacity] = baseColorFactor;
  return new MeshLambertMaterial({
    color: new Color(red, green, blue),
    opacity,
    transparent: opacity < 1,
    depthWrite: opacity === 1,
    flatShading: true,
    // Pushed back, so that the lines along its edges are not hidden in it.
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
}

/** The faces that reach below a height, and those that lie at it. */
function splitAt(height: number, { places, faces }: Shape) {
  const [below, level]: [number[], number[]] = [[], []];
  const isLevel = (corner: number) => places[3 * faces[corner]! + 1]! > height - 1e-3;
  for (let n = 0; n < faces.length; n += 3) {
    (isLevel(n) && isLevel(n + 1) && isLevel(n + 2) ? level : below).push(faces[n]!, faces[n + 1]!, faces[n + 2]!);
  }
  return [Uint32Array.from(below), Uint32Array.from(level)] as const;
}

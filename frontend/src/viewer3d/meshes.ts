import {
  BufferAttribute,
  BufferGeometry,
  Color,
  EqualStencilFunc,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  ReplaceStencilOp,
  type Material,
  type Object3D,
} from "three";

import type { Finish, Shape, Storey } from "./glb";
import { shadeOf } from "./shade";

const SHADE = "shade";
/** Shows the walls as cut through, so that the plan can be read from above. */
const CUT: Finish = { name: "cut", pbrMetallicRoughness: { baseColorFactor: [0.045, 0.053, 0.062, 1] } };

/** Makes storeys into three.js's objects. It keeps their materials, so that no shader is set up twice. */
export class Workshop {
  readonly lines = new LineBasicMaterial({ color: "#3b4450", transparent: true, opacity: 0.3 });
  readonly #materials = new Map<string, Material>();

  build({ batches, origin, ceiling }: Storey, level: number) {
    const group = new Group();
    const mesh = (geometry: BufferGeometry, finish: Finish) =>
      this.#mesh(geometry, finish.name, level, () => materialOf(finish), { stencilZPass: ReplaceStencilOp });
    group.position.set(...origin);
    for (const batch of batches) {
      const places = new BufferAttribute(batch.places, 3);
      const indexed = (indices: Uint32Array) =>
        new BufferGeometry().setAttribute("position", places).setIndex(new BufferAttribute(indices, 1));
      const [faces, tops] = batch.finish.name === "wall" ? splitAt(ceiling, batch) : [batch.faces];
      group.add(mesh(indexed(faces), batch.finish), new LineSegments(indexed(batch.creases), this.lines));
      if (tops) group.add(mesh(indexed(tops), CUT));
    }
    const opaque = batches.filter(({ finish }) => finish.pbrMetallicRoughness.baseColorFactor[3] === 1);
    const shade = this.#mesh(shadeOf(opaque), SHADE, level, shadeMaterial, { stencilFunc: EqualStencilFunc });
    return group.add(Object.assign(shade, { renderOrder: -1 }));
  }

  dispose() {
    for (const material of [this.lines, ...this.#materials.values()]) material.dispose();
  }

  /** An upper storey marks its pixels in the stencil, so that its shade does not hang in the air outside. */
  #mesh(geometry: BufferGeometry, name: string, level: number, make: () => Material, stencil: Partial<Material>) {
    const key = `${level} ${name}`;
    if (!this.#materials.has(key)) {
      this.#materials.set(key, Object.assign(make(), stencil, { stencilWrite: level > 0, stencilRef: level }));
    }
    return Object.assign(new Mesh(geometry, this.#materials.get(key)), { name });
  }
}

/** Those that were built, without the shade that they cast. */
export const meshesIn = (object: Object3D) =>
  object.getObjectsByProperty("isMesh", true).filter(({ name }) => name !== SHADE) as Mesh[];

const shadeMaterial = () =>
  new MeshBasicMaterial({ color: "#2a2620", opacity: 0.2, vertexColors: true, transparent: true, depthWrite: false });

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

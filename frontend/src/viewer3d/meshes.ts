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
  Triangle,
  type Material,
  type Object3D,
} from "three";

import { creasesOf } from "./creases";
import type { Finish, Shape, Storey } from "./glb";
import { shadeOf } from "./shade";
import { withTallSides } from "./sides";

/** The layer of what is left out from far off. */
export const DETAILS = 1;
const SPECK_AREA = 0.03;
const SHADE = "shade";
/** Shows the walls as cut through, so that the plan can be read from above. */
const CUT: Finish = { name: "cut", pbrMetallicRoughness: { baseColorFactor: [0.045, 0.053, 0.062, 1] } };

/** Makes storeys into three.js's objects. It keeps their materials, so that no shader is set up twice. */
export class Workshop {
  readonly #lines = new LineBasicMaterial({ color: "#3b4450", transparent: true, opacity: 0.3 });
  readonly #materials = new Map<string, Material>();

  build({ batches, origin, ceiling }: Storey, level: number) {
    const group = new Group();
    const details: (() => Object3D)[] = [];
    const mesh = (geometry: BufferGeometry, finish: Finish) =>
      this.#mesh(geometry, finish.name, level, () => materialOf(finish), { stencilZPass: ReplaceStencilOp });
    group.position.set(...origin);
    for (const batch of batches) {
      const { finish } = batch;
      const places = new BufferAttribute(batch.places, 3);
      const indexed = (indices: Uint32Array) =>
        new BufferGeometry().setAttribute("position", places).setIndex(new BufferAttribute(indices, 1));
      const isWall = finish.name === "wall";
      const [faces, minor] = split(isWall ? withTallSides(batch) : batch, isMinor(finish));
      const [body, top] = isWall ? split({ places: batch.places, faces }, isAt(ceiling)) : [faces];
      group.add(mesh(indexed(body), finish), ...(top ? [mesh(indexed(top), CUT)] : []));
      details.push(
        () => mesh(indexed(minor), finish),
        () => new LineSegments(indexed(creasesOf(batch.places, batch.faces)), this.#lines),
      );
    }
    details.push(() => {
      const opaque = batches.filter(({ finish }) => finish.pbrMetallicRoughness.baseColorFactor[3] === 1);
      const shade = this.#mesh(shadeOf(opaque), SHADE, level, shadeMaterial, { stencilFunc: EqualStencilFunc });
      return Object.assign(shade, { renderOrder: -1 });
    });

    /** They are made when first needed, which on a large plan is once the user has zoomed in. */
    function addDetails() {
      for (const detail of details.splice(0).map((make) => make())) {
        detail.layers.set(DETAILS);
        group.add(detail);
      }
    }

    return { group, addDetails };
  }

  dispose() {
    for (const material of [this.#lines, ...this.#materials.values()]) material.dispose();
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

function isAt(height: number) {
  return ({ a, b, c }: Triangle) => Math.min(a.y, b.y, c.y) > height - 1e-3;
}

/** An underside, or a speck such as the side of a chair's leg. Floors, walls and what is inferred have no specks. */
function isMinor({ name }: Finish) {
  const isWhole = name === "wall" || name === "railing" || name.startsWith("inferred");
  const isSpeck = (face: Triangle) => Math.max(face.a.y, face.b.y, face.c.y) > 0 && face.getArea() < SPECK_AREA;
  return (face: Triangle) => facesDown(face) || (!isWhole && isSpeck(face));
}

const facesDown = ({ a, b, c }: Triangle) =>
  a.y === b.y && a.y === c.y && (b.z - a.z) * (c.x - a.x) < (b.x - a.x) * (c.z - a.z);

/** The faces that fail a test, and those that pass. */
function split({ places, faces }: Shape, test: (face: Triangle) => boolean) {
  const [failing, passing]: [number[], number[]] = [[], []];
  const face = new Triangle();
  for (let n = 0; n < faces.length; n += 3) {
    face.a.fromArray(places, 3 * faces[n]!);
    face.b.fromArray(places, 3 * faces[n + 1]!);
    face.c.fromArray(places, 3 * faces[n + 2]!);
    (test(face) ? passing : failing).push(faces[n]!, faces[n + 1]!, faces[n + 2]!);
  }
  return [Uint32Array.from(failing), Uint32Array.from(passing)] as const;
}

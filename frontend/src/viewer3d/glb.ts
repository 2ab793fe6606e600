/**
 * Reads the server's GLB export, and no other. A large plan has a thousand named objects, and three.js's own loader takes
 * longer to make a mesh of each than the server takes to build them. This pours them into one batch for each material.
 */

import { Matrix4, Quaternion, Vector3 } from "three";

type Triple = [number, number, number];

export interface Finish {
  name: string;
  pbrMetallicRoughness: { baseColorFactor: [...Triple, opacity: number] };
}

export interface Shape {
  places: Float32Array;
  faces: Uint32Array;
}

export interface Storey {
  name: string;
  isEstimated: boolean;
  ceiling: number;
  origin: Triple;
  /** A place to stand, in the storey's own frame. */
  start: [x: number, z: number];
  batches: (Shape & { finish: Finish })[];
}

interface Node {
  children?: number[];
  mesh: number;
  translation?: Triple;
  rotation?: [...Triple, number];
  scale?: Triple;
  extras: { name: string; is_scale_estimated: boolean; ceiling_metres: number; start_x: number; start_z: number };
}

interface Gltf {
  scenes: [{ nodes?: number[] }];
  nodes: Node[];
  meshes: { primitives: { attributes: { POSITION: number }; indices: number; material: number }[] }[];
  materials: Finish[];
  accessors: { bufferView: number; byteOffset: number; count: number }[];
  bufferViews: { byteOffset: number }[];
}

type Placed = [Shape, Matrix4];

/** The file's header and the first chunk's, and then the second chunk's. */
const [JSON_AT, CHUNK_HEADER] = [20, 8];

export function readStoreys(glb: ArrayBuffer): Storey[] {
  const jsonLength = new DataView(glb).getUint32(JSON_AT - CHUNK_HEADER, true);
  const gltf = JSON.parse(new TextDecoder().decode(new Uint8Array(glb, JSON_AT, jsonLength))) as Gltf;

  function range(accessor: number, width: number) {
    const { bufferView, byteOffset, count } = gltf.accessors[accessor]!;
    const viewAt = JSON_AT + jsonLength + CHUNK_HEADER + gltf.bufferViews[bufferView]!.byteOffset;
    return [glb, viewAt + byteOffset, count * width] as const;
  }

  const meshes = (gltf.meshes ?? []).map(({ primitives }) =>
    primitives.map(({ attributes, indices, material }) => {
      const [places, faces] = [
        new Float32Array(...range(attributes.POSITION, 3)),
        new Uint32Array(...range(indices, 1)),
      ];
      return { material, places, faces };
    }),
  );

  return (gltf.scenes[0].nodes ?? []).map((root) => {
    const { children = [], translation, extras } = gltf.nodes[root]!;
    const byMaterial = (gltf.materials ?? []).map((): Placed[] => []);
    for (const node of children.map((child) => gltf.nodes[child]!)) {
      const matrix = matrixOf(node);
      for (const part of meshes[node.mesh]!) byMaterial[part.material]!.push([part, matrix]);
    }
    return {
      name: extras.name,
      isEstimated: extras.is_scale_estimated,
      ceiling: extras.ceiling_metres,
      origin: translation!,
      start: [extras.start_x, extras.start_z],
      batches: byMaterial.flatMap((parts, n) => (parts.length ? { ...merged(parts), finish: gltf.materials[n]! } : [])),
    };
  });
}

function matrixOf({ translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }: Node) {
  return new Matrix4().compose(new Vector3(...translation), new Quaternion(...rotation), new Vector3(...scale));
}

function merged(parts: Placed[]): Shape {
  const total = (name: keyof Shape) => parts.reduce((sum, [shape]) => sum + shape[name].length, 0);
  const places = new Float32Array(total("places"));
  const faces = new Uint32Array(total("faces"));
  const point = new Vector3();
  let [placeAt, faceAt] = [0, 0];
  for (const [shape, matrix] of parts) {
    const first = placeAt / 3;
    for (let n = 0; n < shape.faces.length; n++) faces[faceAt++] = first + shape.faces[n]!;
    for (let n = 0; n < shape.places.length; n += 3, placeAt += 3) {
      point.fromArray(shape.places, n).applyMatrix4(matrix).toArray(places, placeAt);
    }
  }
  return { places, faces };
}

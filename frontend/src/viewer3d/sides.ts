import type { Shape } from "./glb";

/**
 * So that they are watertight, the walls' sides come in bands, which end at the floor, the sills and the heads. Joining
 * those that stand on one another leaves a third of the faces to draw.
 *
 * A band from p to q is the faces (p low, p high, q high) and (p low, q high, q low), and lower bands come first.
 */
export function withTallSides({ places, faces }: Shape): Shape {
  const isUpright = (a: number, b: number) =>
    places[3 * a] === places[3 * b] && places[3 * a + 2] === places[3 * b + 2];
  const edge = (from: number, to: number) => from * (places.length / 3) + to;
  const joined: number[] = [];
  const [highByDiagonal, sideByTop] = [new Map<number, number>(), new Map<number, number>()];
  for (let face = 0; face < faces.length; face += 3) {
    const [a, b, c] = [faces[face]!, faces[face + 1]!, faces[face + 2]!];
    if (isUpright(a, b)) highByDiagonal.set(edge(a, c), b);
    else if (!isUpright(b, c)) joined.push(a, b, c);
    else {
      const high = highByDiagonal.get(edge(a, b));
      if (high === undefined) continue; // far from the origin, rounding can collapse a level face
      const at = sideByTop.get(edge(a, c)) ?? joined.push(a, high, b, a, b, c) - 6;
      joined[at + 1] = high;
      joined[at + 2] = joined[at + 4] = b;
      sideByTop.set(edge(high, b), at);
    }
  }
  return { places, faces: Uint32Array.from(joined) };
}

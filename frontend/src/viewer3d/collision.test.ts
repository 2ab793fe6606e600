import * as fc from "fast-check";
import { BoxGeometry, Group, Mesh, Vector3 } from "three";
import { expect, test } from "vitest";

import { ELBOW_METRES, step } from "./collision";

type Block = [name: string, x: number, z: number, width: number, depth: number, bottom?: number, top?: number];

/** An upper storey, so that heights are seen to be taken from its own floor. */
function storeyOf(blocks: Block[], turn = 0) {
  const storey = new Group();
  for (const [name, x, z, width, depth, bottom = 0, top = 2.5] of blocks) {
    const geometry = new BoxGeometry(width, top - bottom, depth).translate(x, (bottom + top) / 2, z).rotateY(turn);
    storey.add(Object.assign(new Mesh(geometry), { name }));
  }
  storey.position.y = 2.65;
  storey.updateMatrixWorld();
  return storey;
}

function walked(storey: Group, x: number, z: number) {
  const place = new Vector3(0, 4.2, 0);
  for (let frame = 0; frame < 100; frame++) step(storey, place, new Vector3(x, 0, z).divideScalar(100));
  return place;
}

test.each<[string, Block, boolean]>([
  ["a wall", ["wall", 2, 0, 0.1, 9], true],
  ["an inferred wall", ["inferred_wall", 2, 0, 0.1, 9], true],
  ["a window's sill", ["wall", 2, 0, 0.1, 9, 0, 0.9], true],
  ["a railing", ["railing", 2, 0, 0.1, 9, 0, 1.1], true],
  ["a door's lintel", ["wall", 2, 0, 0.1, 9, 2.1], false],
  ["a door's leaf", ["door", 2, 0, 0.1, 9], false],
])("walking at %s", (_, block, isInTheWay) => {
  expect(walked(storeyOf([block]), 4, 0).x).toBeCloseTo(isInTheWay ? 1.95 - ELBOW_METRES : 4, 1);
});

test("a wall that is met at a slant is slid along", () => {
  const { x, z } = walked(storeyOf([["wall", 2, 0, 0.1, 9]]), 4, 3);
  expect([x, z]).toEqual([expect.closeTo(1.7, 1), expect.closeTo(3)]);
});

test("a corner that is met head on is not entered", () => {
  const { x, z } = walked(storeyOf([["wall", 6, 6, 10, 10]]), 3, 3);
  expect(Math.min(x, z)).toBeLessThan(1);
});

test("no walk leaves a closed room, at any angle and frame rate", async () => {
  const room: Block[] = [-1, 1].flatMap((side): Block[] => [
    ["wall", side, 0, 0.1, 2.1],
    ["wall", 0, side, 2.1, 0.1],
  ]);
  const angle = fc.integer({ min: 0, max: 359 }).map((degrees) => (degrees * Math.PI) / 180);
  const strides = fc.array(fc.tuple(angle, fc.integer({ min: 1, max: 36 })), { minLength: 5 });
  const staysIn = fc.property(angle, strides, (turn, moves) => {
    const [storey, place, up] = [storeyOf(room, turn), new Vector3(), new Vector3(0, 1, 0)];
    for (const [heading, centimetres] of moves) {
      const by = new Vector3(centimetres / 100, 0, 0).applyAxisAngle(up, heading);
      for (let frame = 0; frame < 10; frame++) step(storey, place, by);
      const { x, z } = place.clone().applyAxisAngle(up, -turn);
      expect(Math.max(Math.abs(x), Math.abs(z))).toBeLessThan(0.95);
    }
  });
  await fc.assert(staysIn, { seed: 1, numRuns: 60 });
});

import * as fc from "fast-check";
import { expect, test } from "vitest";

import { formatArea, formatLength } from "./format";
import { parseArea, parseLength } from "./parse";

test.each([
  ["3.2", "metric", 3.2],
  ["3,2 m", "metric", 3.2],
  ["320cm", "imperial", 3.2],
  ["3,200 mm", "metric", 3.2],
  ["≈ 3.20 m", "metric", 3.2],
  ["３．２", "metric", 3.2],
  [`10'6"`, "metric", 3.2004],
  ["10 ft 6", "metric", 3.2004],
  ["10’ 6”", "imperial", 3.2004],
  ["10.5", "imperial", 3.2004],
  ["126 in", "metric", 3.2004],
  [`10'-6 1/2"`, "imperial", 3.2131],
  [`4½"`, "imperial", 0.1143],
] as const)("%s in %s is %d m", (text, units, metres) => {
  expect(parseLength(text, units)).toBeCloseTo(metres, 4);
});

test.each(["", "abc", "0", "-3", "3..2", "1.2.3", "3 m 2 m", "1e9", `1/0"`, "'"])("%j is no length", (text) => {
  expect(parseLength(text, "metric")).toBeUndefined();
});

test("a bare thickness is in centimetres or inches", () => {
  expect(parseLength("12", "metric", { small: true })).toBeCloseTo(0.12);
  expect(parseLength("4", "imperial", { small: true })).toBeCloseTo(0.1016);
});

test("whatever is shown can be typed back, under either units", async () => {
  const units = fc.constantFrom("metric" as const, "imperial" as const);
  const readsBack = fc.property(
    fc.double({ min: 0.1, max: 5000, noNaN: true }),
    fc.boolean(),
    units,
    units,
    (amount, isRough, shown, typed) => {
      expect(Math.abs(parseLength(formatLength(amount, isRough, shown), typed)! - amount)).toBeLessThan(0.013);
      expect(Math.abs(parseArea(formatArea(amount, isRough, shown), typed)! - amount)).toBeLessThan(0.051);
    },
  );
  await fc.assert(readsBack, { seed: 1, numRuns: 500 });
});

test("any text gives a positive amount or none", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."0123.,'\" /-mcftin") });
  const isSane = (amount: number | undefined) => amount === undefined || (amount > 0 && Number.isFinite(amount));
  const property = fc.property(
    text,
    (typed) => isSane(parseLength(typed, "imperial")) && isSane(parseArea(typed, "metric")),
  );
  await expect(fc.assert(property, { seed: 1, numRuns: 3000 })).resolves.toBeUndefined();
});

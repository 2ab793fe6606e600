import { expect, test } from "vitest";

import { formatArea, namePages } from "./format";

test("an estimated area is marked in either unit", () => {
  expect(formatArea(12, false, "metric")).toBe("12.0 m²");
  expect(formatArea(12.34, true, "metric")).toBe("≈ 12.3 m²");
  expect(formatArea(100, true, "imperial")).toBe("≈ 1,076 sq ft");
});

test("pages are named from 1", () => {
  expect(namePages([0])).toBe("page 1");
  expect(namePages([0, 2, 3])).toBe("pages 1, 3 and 4");
});

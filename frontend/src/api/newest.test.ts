import { expect, test } from "vitest";

import { newestOf } from "./newest";

// The server leaves out a fraction of zero, so the texts do not sort as the times do.
const earlier = { updated_at: "2026-03-01T10:00:00Z" };
const later = { updated_at: "2026-03-01T10:00:00.250000Z" };

test("the later of a fetch and a frame wins, whichever it is", () => {
  expect(newestOf(earlier, later)).toBe(later);
  expect(newestOf(later, earlier)).toBe(later);
  expect(newestOf(earlier, undefined)).toBe(earlier);
});

test("a frame wins a tie, since no fetch will follow to correct it", () => {
  const frame = { ...later };
  expect(newestOf(later, frame)).toBe(frame);
});

import { expect, test } from "vitest";

import { fit, isMouseWheel, zoomAt } from "./viewport";

test.each([
  { width: 9000, height: 400 },
  { width: 30, height: 200 },
])("a page of $width by $height fits the screen", (page) => {
  const view = fit([0, 0, page.width, page.height], { width: 1000, height: 700 });
  expect(view.x + page.width * view.scale).toBeLessThan(1000);
  expect(Math.min(view.x, view.y)).toBeGreaterThan(0);
  expect(view.y + page.height * view.scale).toBeLessThan(700);
  expect(Math.max((page.width * view.scale) / 1000, (page.height * view.scale) / 700)).toBeGreaterThan(0.75);
});

test.each([0.5, 3, 1e6, 1e-6])("zooming by %d keeps the point under the pointer, within limits", (factor) => {
  const view = zoomAt({ x: 40, y: -10, scale: 2 }, [240, 90], factor, 0.01);
  expect(100 * view.scale + view.x).toBeCloseTo(240);
  expect(50 * view.scale + view.y).toBeCloseTo(90);
  expect(view.scale).toBe(Math.min(Math.max(2 * factor, 0.01), 15));
});

test.each([
  [{ deltaMode: 0, deltaX: 0, deltaY: -120 }, true],
  [{ deltaMode: 1, deltaX: 0, deltaY: 3 }, true],
  [{ deltaMode: 0, deltaX: 0, deltaY: 2 }, false],
  [{ deltaMode: 0, deltaX: 4, deltaY: 60 }, false],
])("%j is a mouse wheel: %s", (event, expected) => {
  expect(isMouseWheel(event)).toBe(expected);
});

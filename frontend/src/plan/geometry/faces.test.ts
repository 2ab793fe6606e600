import { expect, test } from "vitest";

import shared from "../../../../tests/room_cases.json";
import { blankFloor, byUser } from "../document";
import { tidy } from "../edits/settle";
import { nodeAt } from "../edits/walls";
import { facesIn } from "./faces";
import { graphOf } from "./graph";

test.each(shared.cases)("$name", ({ walls: lines, areas }) => {
  const floor = blankFloor();
  for (const [x0, y0, x1, y1, thickness, bulge = 0] of lines) {
    const [start, end] = [nodeAt([x0!, y0!]), nodeAt([x1!, y1!])];
    floor.nodes.push(start, end);
    floor.walls.push({
      ...byUser("w"),
      start: start.id,
      end: end.id,
      thickness: thickness!,
      kind: thickness ? "solid" : "divider",
      bulge,
    });
  }
  const found = facesIn(graphOf(tidy(floor)))
    .map((face) => face.area)
    .sort((a, b) => a - b);
  expect(found.map((area, index) => area / areas[index]!)).toEqual(areas.map(() => expect.closeTo(1, 3.7)));
});

import { Button, Group, NativeSelect, Stack, Text } from "@mantine/core";
import { IconPolygon } from "@tabler/icons-react";

import type { Floor } from "../../api/types";
import { count, formatArea } from "../../plan/format";
import { readArea } from "../amounts";
import { fitView, zoomBy } from "../camera";
import { useUnits } from "../figures";
import { editFloor } from "../history";
import { Field } from "../inspectors/fields";
import { pickTool } from "../tools";
import { setFacts, type Facts } from "./completing";
import classes from "./Completion.module.css";

/** As the server's limits. */
const MOST_OF_A_TYPE = 12;
const MOST_SQUARE_METRES = 2000;
const COUNTS = [{ value: "", label: "Any" }, ...Array.from({ length: MOST_OF_A_TYPE + 1 }, (_, n) => String(n))];

/** The whole home is larger than what is drawn of it. */
function drawBoundary() {
  pickTool("boundary");
  fitView();
  zoomBy(0.6);
}

export function HintFields({ facts, floor }: { facts: Facts; floor: Floor }) {
  const units = useUnits();
  const given = [...Object.values(facts), floor.boundary].filter((hint) => hint !== null).length;

  function setArea(text: string) {
    const area = text.trim() ? readArea(text, units) : null;
    if (typeof area === "string") return area;
    if (area && area > MOST_SQUARE_METRES) return `The most is ${formatArea(MOST_SQUARE_METRES, false, units)}.`;
    return setFacts({ square_metres: area });
  }

  return (
    <details className={classes.hints}>
      <summary>What you know of this floor{given ? ` (${count(given, "hint")})` : ""}</summary>
      <Stack gap={8} mt={2}>
        <Group gap={6} grow align="start">
          {(["bedrooms", "bathrooms"] as const).map((name) => (
            <NativeSelect
              key={name}
              size="xs"
              label={name === "bedrooms" ? "Bedrooms" : "Bathrooms"}
              data={COUNTS}
              value={facts[name] ?? ""}
              onChange={({ currentTarget: { value } }) => setFacts({ [name]: value ? Number(value) : null })}
            />
          ))}
          <Field
            label="Total area"
            placeholder={units === "metric" ? "m²" : "sq ft"}
            value={facts.square_metres ? formatArea(facts.square_metres, false, units) : ""}
            onCommit={setArea}
          />
        </Group>
        <Text size="xs" c="dimmed">
          Count the rooms that are drawn too, but no balcony or garage.
        </Text>
        <Group gap={6}>
          <Button
            size="xs"
            variant="default"
            leftSection={<IconPolygon size={15} stroke={1.7} />}
            onClick={drawBoundary}
          >
            {floor.boundary ? "Redraw the boundary" : "Draw the outer boundary"}
          </Button>
          {floor.boundary && (
            <Button size="xs" variant="subtle" onClick={() => editFloor((now) => ({ ...now, boundary: null }))}>
              Remove it
            </Button>
          )}
        </Group>
        {floor.rejected.length > 0 && (
          <Group gap={6} justify="space-between">
            <Text size="xs">{count(floor.rejected.length, "rejected room")} will not come back.</Text>
            <Button size="compact-xs" variant="subtle" onClick={() => editFloor((now) => ({ ...now, rejected: [] }))}>
              Forget
            </Button>
          </Group>
        )}
      </Stack>
    </details>
  );
}

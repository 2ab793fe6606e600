import { Button, Checkbox, Group, Stack, Text, Title } from "@mantine/core";
import { IconRulerMeasure } from "@tabler/icons-react";

import type { Measurement, Scale } from "../../api/types";
import { find, homeArea, isEstimated, isInferred } from "../../plan/document";
import { impliedScale, withEvidence, withTotalArea } from "../../plan/edits/scale";
import { formatArea, formatLength } from "../../plan/format";
import { readArea, readLength } from "../amounts";
import { useConfig, useUnits } from "../figures";
import { editFloor, editPlan } from "../history";
import { AreaField, Field } from "../inspectors/fields";
import { update, useEditor, useFloor } from "../store";
import { pickTool } from "../tools";

const SOURCES: Record<Scale["source"], string> = {
  dimension_lines: "Read from the dimension lines",
  room_sizes: "Read from the printed room sizes",
  areas: "Read from the printed areas",
  scale_bar: "Read from the scale bar",
  estimated: "Estimated, not measured",
  manual: "Set by you",
};

export function ScaleTab() {
  const [{ scale }, config, units] = [useFloor(), useConfig(), useUnits()];
  const plan = useEditor((state) => state.settled);
  const total = homeArea(plan, config);
  const hasInferred = plan.floors.some(({ rooms }) => rooms.some(isInferred));

  function setTotal(area: number) {
    const scaled = withTotalArea(plan, area, config);
    return scaled ? editPlan(() => scaled) : "The measured floors alone are larger than that.";
  }

  return (
    <Stack gap="sm">
      <div>
        <Title order={2} size="sm" lts={0}>
          {SOURCES[scale.source]}
          {scale.uncertainty ? `, ± ${(scale.uncertainty * 100).toFixed(1)}%` : ""}
        </Title>
        <Text size="xs" c="dimmed" mt={2}>
          One true length or area sets every other. You can also select a room, and type over a side or its area.
        </Text>
      </div>
      <Button
        size="xs"
        variant="default"
        leftSection={<IconRulerMeasure size={16} />}
        onClick={() => pickTool("ruler")}
      >
        Measure a known length
      </Button>
      {total > 0 && (
        <AreaField
          label={hasInferred ? "Total area of the measured rooms" : "Total area of the home"}
          description={hasInferred && "Leave out the inferred rooms."}
          value={formatArea(total, plan.floors.some(isEstimated), units)}
          onCommit={setTotal}
        />
      )}
      {scale.evidence.length > 0 && (
        <Stack component="section" gap={4} aria-label="Printed numbers">
          <Title order={3} size="xs">
            Printed numbers
          </Title>
          <Text size="xs" c="dimmed" mb={4}>
            Correct one that was misread, or untick it. Drag the ends of a line that is in the wrong place.
          </Text>
          {scale.evidence.map((measurement, index) => (
            <Evidence key={index} measurement={measurement} index={index} />
          ))}
        </Stack>
      )}
    </Stack>
  );
}

function Evidence({ measurement, index }: { measurement: Measurement; index: number }) {
  const [floor, units] = [useFloor(), useUnits()];
  const isArea = measurement.source === "areas";
  const printed = find(floor, "labels", measurement.label)?.text ?? "";
  const error = impliedScale(measurement) / floor.scale.metres_per_unit - 1;
  const change = (changes: Partial<Measurement>) =>
    editFloor((now) => withEvidence(now, now.scale.evidence.with(index, { ...measurement, ...changes })));
  const point = () => update({ hovered: measurement.label });

  function correct(text: string) {
    const amount = isArea ? readArea(text, units) : readLength(text, units);
    return typeof amount === "string" ? amount : change({ printed: amount, is_used: true });
  }

  return (
    <Group gap={8} wrap="nowrap" onPointerEnter={point} onFocus={point}>
      <Checkbox
        size="xs"
        aria-label={`Use ${printed}`}
        checked={measurement.is_used}
        onChange={() => change({ is_used: !measurement.is_used })}
      />
      <Text size="xs" flex={1} truncate td={measurement.is_used ? undefined : "line-through"}>
        {printed}
      </Text>
      <Text
        size="xs"
        c={Math.abs(error) > 0.03 ? "red.9" : "dimmed"}
        className="figures"
        title="How far it is from the scale in use"
      >
        {error.toLocaleString("en", { style: "percent", signDisplay: "exceptZero" })}
      </Text>
      <Field
        w={82}
        aria-label={`Read from ${printed}`}
        value={(isArea ? formatArea : formatLength)(measurement.printed, false, units)}
        onCommit={correct}
      />
    </Group>
  );
}

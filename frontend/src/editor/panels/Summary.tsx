import { Button, Group, SegmentedControl, Stack, Text, Title } from "@mantine/core";
import { IconChecklist, IconRulerMeasure } from "@tabler/icons-react";

import { useChooseUnits } from "../../api/session";
import type { Units } from "../../api/types";
import { homeArea, inferredArea, isEstimated, netArea } from "../../plan/document";
import { openDoubts } from "../../plan/doubts";
import { formatArea, UNIT_CHOICES } from "../../plan/format";
import { GENERAL } from "../actions/general";
import { useConfig, useUnits } from "../figures";
import { update, useEditor, useFloor } from "../store";
import classes from "./Panel.module.css";

export function Summary() {
  const [floor, config, units] = [useFloor(), useConfig(), useUnits()];
  const plan = useEditor((state) => state.settled);
  const chooseUnits = useChooseUnits();
  const doubts = openDoubts(plan).length;
  const [inferred, allInferred] = [inferredArea(floor), plan.floors.reduce((sum, one) => sum + inferredArea(one), 0)];
  return (
    <Stack component="section" aria-label="Areas" px="md" pt="sm" pb={6} gap={8}>
      <Group justify="space-between" align="start" wrap="nowrap" gap={0}>
        <div>
          <Title order={2} size="xs" fw={500} c="dimmed" lts={0}>
            Net area
          </Title>
          <Text fz={28} fw={650} lts="-0.02em" lh={1.25} className="figures">
            {formatArea(netArea(floor, config), isEstimated(floor), units)}
          </Text>
          {inferred > 0 && (
            <Text size="xs" fw={500}>
              <i className={classes.hatch} />
              and {formatArea(inferred, true, units)} inferred, not measured
            </Text>
          )}
          {plan.floors.length > 1 && (
            <Text size="xs" c="dimmed">
              {formatArea(homeArea(plan, config), plan.floors.some(isEstimated), units)} on{" "}
              {plan.floors.length === 2 ? "both" : `all ${plan.floors.length}`} floors
              {allInferred > 0 && `, and ${formatArea(allInferred, true, units)} inferred`}
            </Text>
          )}
        </div>
        <SegmentedControl
          size="xs"
          aria-label="Units"
          data={UNIT_CHOICES}
          value={units}
          onChange={(value) => chooseUnits.mutate(value as Units)}
        />
      </Group>
      {isEstimated(floor) && (
        <Button
          size="xs"
          color="#fff3bf"
          c="#6b4200"
          justify="start"
          leftSection={<IconRulerMeasure size={16} />}
          onClick={() => update({ tab: "scale", selection: [] })}
        >
          The scale is estimated. Set it
        </Button>
      )}
      {doubts > 0 && (
        <Button
          size="xs"
          variant="light"
          justify="start"
          leftSection={<IconChecklist size={16} />}
          onClick={GENERAL.check.run}
        >
          Check these ({doubts})
        </Button>
      )}
    </Stack>
  );
}

import { Button, CloseButton, Group, Loader, Stack, Text, Title } from "@mantine/core";
import { IconWand } from "@tabler/icons-react";
import { useEffect, useRef } from "react";

import type { Floor } from "../../api/types";
import { proposedRooms } from "../../plan/document";
import { doorsToNowhere } from "../../plan/geometry/passages";
import { focusPlan } from "../focus";
import panel from "../panels/Panel.module.css";
import { editor, update, useFloor } from "../store";
import { pickTool } from "../tools";
import { canChoose, complete, useRun, type Run } from "./completing";
import classes from "./Completion.module.css";
import { HintFields } from "./HintFields";
import { Options } from "./Options";
import { Proposals } from "./Proposals";

function close() {
  if (editor().tool === "boundary") pickTool("select");
  update({ tab: "rooms" });
  focusPlan();
}

function describe(run: Run, floor: Floor) {
  const { isPending, options, chosen, base } = run;
  if (isPending) return "Working out the rest of the home…";
  if (options?.length === 0 && floor === base)
    return doorsToNowhere(floor).length
      ? "No room could be fitted behind the marked doors. Check the hints, and what you have rejected."
      : "This plan looks complete already, so nothing was added.";
  if (options?.length && canChoose(run, floor))
    return options.length > 1
      ? "The rest of the home might look like one of these."
      : "The rest of the home might look like this.";
  if (options?.length && !chosen)
    return "You changed the plan in the meantime, so nothing was added. Complete it again.";
  return undefined;
}

export function CompletionPanel() {
  const [floor, run] = [useFloor(), useRun()];
  const proposed = proposedRooms(floor);
  const status = describe(run, floor);
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that opened this is gone.
  useEffect(() => heading.current?.focus(), []);
  return (
    <section className={`${panel.tabs} ${panel.givesWay}`} aria-label="Complete this plan">
      <Group className={classes.heading} justify="space-between" wrap="nowrap">
        <Title ref={heading} tabIndex={-1} order={2} size="sm" lts={0} style={{ outline: "none" }}>
          Complete this plan
        </Title>
        <CloseButton aria-label="Back to the rooms" onClick={close} />
      </Group>
      <Stack className={panel.tab} gap={10} pt={2} pb={0}>
        <Group component="output" gap="xs" wrap="nowrap" mb={status ? 0 : -10}>
          {run.isPending && <Loader size={16} />}
          <Text span size="sm">
            {status}
          </Text>
        </Group>
        {run.error && (
          <Text role="alert" size="sm" c="red.9">
            {run.error}
          </Text>
        )}
        <Options run={run} floor={floor} />
        {proposed.length > 0 && <Proposals rooms={proposed} />}
        <HintFields key={floor.id} facts={run.facts} floor={floor} />
        <Text size="xs" c="dimmed">
          {proposed.length > 0 && "Completing again keeps the rooms that you have accepted, and replaces the others. "}
          Rooms are inferred behind doors that lead nowhere, so draw every door that you saw. A front door or a window
          marks the outside.
        </Text>
        <div className={classes.footer}>
          <Button
            size="xs"
            fullWidth
            variant={proposed.length ? "default" : "filled"}
            leftSection={<IconWand size={16} />}
            onClick={() => {
              pickTool("select");
              void complete();
            }}
          >
            Complete again
          </Button>
        </div>
      </Stack>
    </section>
  );
}

import { Button, CloseButton, Group, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useEffect, useRef } from "react";

import { openDoubts } from "../../plan/doubts";
import { isTyping } from "../actions/useKeys";
import { answersTo, subjectOf } from "../answers";
import { fitView, showFloor, zoomTo } from "../camera";
import classes from "../Canvas.module.css";
import { useConfig } from "../figures";
import { editor, select, settledFloor, update, useEditor } from "../store";
import { pickTool } from "../tools";

function finish() {
  pickTool("select");
  update({ doubt: undefined, selection: [] });
  fitView();
}

export function DoubtCard() {
  const doubts = openDoubts(useEditor((state) => state.settled));
  const place = useEditor((state) => state.doubt ?? 0);
  const shownId = useEditor((state) => state.floorId);
  const config = useConfig();
  const first = useRef<HTMLButtonElement>(null);
  const { floor, doubt } = doubts[place] ?? {};
  const floorId = floor?.id;
  const answers = floor && doubt && floorId === shownId ? answersTo(floor, doubt, config) : [];

  useEffect(() => {
    if (!doubt || !floorId) return finish();
    pickTool("select");
    showFloor(floorId);
    const subject = subjectOf(settledFloor(), doubt);
    if (subject) zoomTo(subject.box);
    select(...(subject ? [subject.id] : []));
    requestAnimationFrame(() => first.current?.focus());
  }, [doubt, floorId]);

  useWindowEvent("keydown", (event) => {
    const answer = answers[Number(event.key) - 1];
    if (!answer || isTyping(event) || editor().anchor || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    answer.run();
  });

  if (!doubt) return null;
  return (
    <section className={classes.floating} aria-label="Check these">
      <Group gap="xs" wrap="nowrap">
        <Text size="xs" c="dimmed" className="figures">
          {place + 1} of {doubts.length}
        </Text>
        <Text component="output" size="sm" fw={600} flex={1}>
          {doubt.message}
        </Text>
        <CloseButton aria-label="Stop checking" onClick={finish} />
      </Group>
      <Group gap={6} mt={4} mb={2}>
        {answers.map(({ label, run }, index) => (
          <Button
            key={index}
            ref={index ? undefined : first}
            size="xs"
            px={10}
            variant={index ? "default" : "filled"}
            leftSection={<small aria-hidden>{index + 1}</small>}
            aria-keyshortcuts={String(index + 1)}
            onClick={run}
          >
            {label}
          </Button>
        ))}
        <Button size="xs" variant="subtle" onClick={() => update({ doubt: place + 1 })}>
          Skip
        </Button>
      </Group>
    </section>
  );
}

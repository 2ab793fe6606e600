import { Group, Paper, SimpleGrid, Text, Title } from "@mantine/core";

import { count } from "../plan/format";
import type { Queue } from "./api";
import { Status } from "../components/Status";
import { formatDuration, KIND_NAMES } from "./words";

export function Queues({ queues }: { queues: Queue[] }) {
  return (
    <SimpleGrid cols={{ base: 1, sm: 3 }} spacing={{ base: "xs", sm: "lg" }} mb="lg">
      {queues.map((queue) => (
        <QueueCard key={queue.kind} queue={queue} />
      ))}
    </SimpleGrid>
  );
}

function QueueCard({ queue: { kind, queued, running, workers, oldest_wait_seconds } }: { queue: Queue }) {
  const name = KIND_NAMES[kind];
  return (
    <Paper component="section" aria-label={name} px="lg" py="md" radius="lg" bd="1px solid var(--line)">
      <Group justify="space-between" wrap="nowrap" gap="xs" mb="sm">
        <Title order={2} size="h6">
          {name}
        </Title>
        <Status colour={workers ? "brand.6" : "red.8"}>{workers ? count(workers, "worker") : "No worker"}</Status>
      </Group>
      <Group component="dl" m={0} justify="space-between" wrap="nowrap">
        <Figure name="Waiting" value={queued.toLocaleString()} />
        <Figure name="Running" value={running.toLocaleString()} />
        <Figure name="Longest wait" value={queued ? formatDuration(oldest_wait_seconds) : "–"} />
      </Group>
    </Paper>
  );
}

function Figure({ name, value }: { name: string; value: string }) {
  return (
    <div>
      <Text component="dt" size="xs" c="dimmed">
        {name}
      </Text>
      <Text component="dd" fz={22} fw={600} className="figures">
        {value}
      </Text>
    </div>
  );
}

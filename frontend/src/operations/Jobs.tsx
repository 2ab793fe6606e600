import { Button, Group, SegmentedControl, Stack, Text } from "@mantine/core";
import { useState } from "react";

import { Rows, Section } from "../accounts/Section";
import { ShowMore } from "../components/Page";
import { formatDate, formatShare } from "../plan/format";
import { useJobAction, useJobs, type Job } from "./api";
import { Status } from "../components/Status";
import { formatDuration, KIND_NAMES, listed } from "./words";

type Filter = "all" | Exclude<Job["state"], "done">;

const FILTERS: { value: Filter; label: string }[] = [
  { value: "all", label: "All" },
  { value: "queued", label: "Waiting" },
  { value: "running", label: "Running" },
  { value: "failed", label: "Failed" },
];

export function Jobs() {
  const [filter, setFilter] = useState<Filter>("all");
  const { query, jobs } = useJobs(filter === "all" ? undefined : filter);
  return (
    <Section title="Jobs" intro="Everyone’s, newest first. Their plans and project names stay private.">
      <SegmentedControl aria-label="Which jobs" data={FILTERS} value={filter} onChange={setFilter} maw={420} />
      {jobs?.length === 0 && <Text size="sm">There are none.</Text>}
      <Rows>
        {jobs?.map((job) => (
          <JobRow key={job.id} job={job} />
        ))}
      </Rows>
      <ShowMore query={query} />
    </Section>
  );
}

function JobRow({ job }: { job: Job }) {
  const [words, colour] = statusOf(job);
  return (
    <Group component="li" py={10} gap="xs" style={{ borderTop: "1px solid var(--line)" }}>
      <Stack gap={0} flex="1 1 200px" miw={0} style={{ overflowWrap: "anywhere" }}>
        <Text size="sm" fw={500}>
          {KIND_NAMES[job.kind]} for {job.owner}
        </Text>
        <Text size="xs" c="dimmed">
          {listed(
            `Job ${job.id}`,
            formatDate(job.created_at),
            job.run_seconds !== null && `${formatDuration(job.run_seconds)}${job.host ? ` on ${job.host}` : ""}`,
            job.attempt > 1 && `Attempt ${job.attempt}`,
          )}
        </Text>
        {job.error && !job.is_cancelled && (
          <Text size="sm" c="red.9" mt={2}>
            {job.error}
          </Text>
        )}
      </Stack>
      <Group gap="xs" wrap="nowrap">
        {job.can_retry && <Action action="retry" id={job.id} label="Try again" />}
        {(job.state === "queued" || job.state === "running") && <Action action="cancel" id={job.id} label="Cancel" />}
        <Status colour={colour}>{words}</Status>
      </Group>
    </Group>
  );
}

function Action({ action, id, label }: { action: "retry" | "cancel"; id: number; label: string }) {
  const { mutate, isPending } = useJobAction(action, id);
  return (
    <Button size="xs" variant="default" aria-label={`${label}: job ${id}`} loading={isPending} onClick={() => mutate()}>
      {label}
    </Button>
  );
}

function statusOf({ state, is_cancelled, progress }: Job): [words: string, colour: string] {
  if (state === "queued") return ["Waiting", "gray.6"];
  if (state === "running") return [`Running ${formatShare(progress)}`, "blue.7"];
  if (state === "done") return ["Done", "brand.6"];
  return is_cancelled ? ["Cancelled", "gray.6"] : ["Failed", "red.8"];
}

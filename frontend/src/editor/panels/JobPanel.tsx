import { Button, Group, Loader, Progress, Stack, Text, ThemeIcon, Title } from "@mantine/core";
import { IconAlertTriangle, IconCircle, IconCircleCheckFilled, IconRefresh } from "@tabler/icons-react";
import type { ReactNode } from "react";

import { useCancel, useRetry } from "../../api/projects";
import type { Job, Project } from "../../api/types";
import { describeProgress, failureTitle, isActive, STAGE_NAMES } from "../../plan/stages";
import { ACCENT } from "../../theme";
import { useFilePicker } from "../../uploads/UploadArea";

export function ProgressPanel({ projectId, job }: { projectId: string; job: Job }) {
  const cancel = useCancel(projectId);
  const stages = job.is_import || !job.page_count ? [] : Object.entries(STAGE_NAMES);
  const running = stages.findIndex(([stage]) => stage === job.stage);
  const current = { queued: -1, running, done: stages.length, failed: running }[job.state];
  return (
    <Stack p="lg">
      <div>
        <Title order={2} size="h4">
          {job.is_import ? "Importing" : "Recognising"} your plan
        </Title>
        <Text component="output" size="sm" c="dimmed">
          {job.state === "done" ? "Opening" : describeProgress(job)}…
        </Text>
      </div>
      <Progress value={job.progress * 100} transitionDuration={0} aria-label="Progress" />
      <Stack gap="sm" mt="xs">
        {stages.map(([stage, name], index) => (
          <Group key={stage} gap="sm" wrap="nowrap">
            {index < current && <IconCircleCheckFilled size={20} color={ACCENT} />}
            {index === current && <Loader size={20} />}
            {index > current && <IconCircle size={20} stroke={1.5} color="#c4c8ce" />}
            <Text size="sm" fw={index === current ? 600 : 400} c={index > current ? "dimmed" : undefined}>
              {name}
            </Text>
          </Group>
        ))}
      </Stack>
      <Text size="xs" c="dimmed" mt="xs">
        You can leave this page. The plan will be in your projects when it is ready.
      </Text>
      {isActive(job) && (
        <Button variant="default" loading={cancel.isPending} onClick={() => cancel.mutate()}>
          Cancel
        </Button>
      )}
    </Stack>
  );
}

export function FailurePanel({ project, children }: { project: Project; children: ReactNode }) {
  const retry = useRetry(project.id);
  const pickFiles = useFilePicker();
  return (
    <Stack p="lg" gap="xs">
      <ThemeIcon color="red" variant="light" size={44} radius="xl">
        <IconAlertTriangle size={22} stroke={1.7} />
      </ThemeIcon>
      <Title order={2} size="h4" mt={4}>
        {project.job && failureTitle(project.job)}
      </Title>
      <Text role="alert" size="sm" mb="sm">
        {project.job?.error}
      </Text>
      <Button leftSection={<IconRefresh size={18} />} loading={retry.isPending} onClick={() => retry.mutate()}>
        Try again
      </Button>
      {children}
      <Button variant="default" onClick={pickFiles}>
        Choose another file
      </Button>
    </Stack>
  );
}

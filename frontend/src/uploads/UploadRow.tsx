import { ActionIcon, Progress, Text } from "@mantine/core";
import { IconAlertTriangle, IconCircleCheckFilled, IconFile, IconRefresh, IconX } from "@tabler/icons-react";
import { memo } from "react";
import { Link } from "wouter";

import { ACCENT } from "../theme";
import type { Status } from "./status";
import classes from "./UploadPanel.module.css";

const ICONS = {
  busy: <IconFile size={20} stroke={1.5} color="gray" />,
  cancelled: <IconFile size={20} stroke={1.5} color="gray" />,
  ready: <IconCircleCheckFilled size={20} color={ACCENT} />,
  failed: <IconAlertTriangle size={20} stroke={1.7} color="var(--mantine-color-error)" />,
};

interface Props extends Status {
  number: number;
  name: string;
  projectId?: string;
  /** Cancels a busy one, and retries any other. */
  act: (uploads: { key: number }[]) => void;
}

// Memoised, since each step of each file of a batch renders the panel again.
export const UploadRow = memo(function UploadRow({ number, name, projectId, phase, words, progress, act }: Props) {
  const verb = phase === "busy" ? "Cancel" : "Retry";
  return (
    <li className={classes.row}>
      {ICONS[phase]}
      <div role={phase === "failed" ? "alert" : undefined}>
        <Text size="sm" fw={500} truncate title={name}>
          {projectId ? <Link href={`/projects/${projectId}`}>{name}</Link> : name}
        </Text>
        <Text size="xs" c={phase === "failed" ? "red.9" : "dimmed"}>
          {words}
        </Text>
        {phase === "busy" && <Progress value={progress * 100} size={3} mt={4} aria-label={`Progress of ${name}`} />}
      </div>
      {phase !== "ready" && (
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label={`${verb} ${name}`}
          title={verb}
          onClick={() => act([{ key: number }])}
        >
          {phase === "busy" ? <IconX size={16} /> : <IconRefresh size={16} />}
        </ActionIcon>
      )}
    </li>
  );
});

import { Group, Loader, Progress, Text } from "@mantine/core";
import { IconAlertTriangle, IconPhotoOff, IconRuler2 } from "@tabler/icons-react";
import { Link } from "wouter";

import { useUserUnits } from "../api/session";
import type { Project } from "../api/types";
import { count, formatArea, formatDate } from "../plan/format";
import { describeProgress, isActive } from "../plan/stages";
import classes from "./ProjectCard.module.css";
import { ProjectMenu } from "./ProjectMenu";

export function ProjectCard({ project }: { project: Project }) {
  const { job } = project;
  const cover = project.pages.find((page) => !job?.skipped_pages.includes(page.index));
  const Placeholder = job ? IconPhotoOff : IconRuler2;
  return (
    <article className={classes.card}>
      <div className={classes.picture}>
        {cover && <img src={cover.thumbnail_url} alt="" loading="lazy" draggable={false} />}
        {!cover && (isActive(job) ? <Loader size="sm" /> : <Placeholder size={32} stroke={1.3} color="gray" />)}
        {job && isActive(job) && (
          <Progress className={classes.progress} value={job.progress * 100} size={3} radius={0} aria-label="Progress" />
        )}
      </div>
      <Group className={classes.caption} gap={4} wrap="nowrap" align="start">
        <div className={classes.words}>
          <Text
            component={Link}
            href={`/projects/${project.id}`}
            className={classes.link}
            c="inherit"
            fw={600}
            truncate
          >
            {project.name}
          </Text>
          <Status project={project} />
          <Text size="xs" c="dimmed" mt={6}>
            {formatDate(project.created_at)}
          </Text>
        </div>
        <ProjectMenu project={project} />
      </Group>
    </article>
  );
}

export function UploadCard({ name }: { name: string }) {
  return (
    <article className={classes.card}>
      <div className={classes.picture}>
        <Loader size="sm" />
      </div>
      <div className={classes.caption}>
        <Text fw={600} truncate>
          {name}
        </Text>
        <Text size="sm" c="dimmed">
          Uploading…
        </Text>
      </div>
    </article>
  );
}

function Status({ project }: { project: Project }) {
  const { job, revision } = project;
  const units = useUserUnits();
  if (!revision && job?.state === "failed") {
    return (
      <Group gap={6} wrap="nowrap" c="red.9">
        <IconAlertTriangle size={15} />
        <Text size="sm">Not recognised</Text>
      </Group>
    );
  }
  if (!revision) {
    return (
      <Text size="sm" c="brand" truncate>
        {job ? `${describeProgress(job)}…` : "Nothing drawn yet"}
      </Text>
    );
  }
  return (
    <Text size="sm" c="dimmed">
      {count(revision.room_count, "room")} · {formatArea(revision.square_metres, revision.is_scale_estimated, units)}
      {revision.is_scale_estimated && " estimated"}
    </Text>
  );
}

import { Badge, Checkbox, Group, Loader, Progress, SimpleGrid, Text } from "@mantine/core";
import { IconAlertTriangle, IconLink, IconPhotoOff, IconRuler2 } from "@tabler/icons-react";
import { memo, type ReactNode } from "react";
import { Link } from "wouter";

import { useUserUnits } from "../api/session";
import type { Project } from "../api/types";
import { reloadPicture } from "../components/pictures";
import { count, formatArea, formatDate } from "../plan/format";
import { describeProgress, failureTitle, isActive } from "../plan/stages";
import classes from "./ProjectCard.module.css";
import { ProjectMenu } from "./ProjectMenu";

export function Cards({ children }: { children: ReactNode }) {
  return (
    <SimpleGrid cols={{ base: 1, xs: 2, sm: 3, lg: 4 }} spacing="lg">
      {children}
    </SimpleGrid>
  );
}

interface Props {
  project: Project;
  date: string;
  isChosen: boolean;
  onToggle: (id: string) => void;
}

// Memoised, since every step of every recognition renders the list again.
export const ProjectCard = memo(function ProjectCard({ project, date, isChosen, onToggle }: Props) {
  return (
    <article className={classes.card} data-chosen={isChosen || undefined}>
      <Cover project={project} />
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
          <Text size="xs" c="dimmed" mt={6} truncate>
            {[formatDate(date), project.address].filter(Boolean).join(" · ")}
          </Text>
        </div>
        <ProjectMenu project={project} />
      </Group>
      <label className={classes.choice} htmlFor={`choose-${project.id}`}>
        <Checkbox
          id={`choose-${project.id}`}
          aria-label={`Select ${project.name}`}
          checked={isChosen}
          onChange={() => onToggle(project.id)}
        />
      </label>
      {project.share_path && (
        <Badge className={classes.shared} variant="light" c="brand.9" tt="none" leftSection={<IconLink size={12} />}>
          Shared
        </Badge>
      )}
    </article>
  );
});

export function Cover({ project: { job, thumbnail_url: url } }: { project: Project }) {
  const Placeholder = job ? IconPhotoOff : IconRuler2;
  return (
    <div className={classes.picture}>
      {url && <img src={url} alt="" loading="lazy" draggable={false} onError={reloadPicture} />}
      {!url && (isActive(job) ? <Loader size="sm" /> : <Placeholder size={32} stroke={1.3} color="gray" />)}
      {job && isActive(job) && (
        <Progress className={classes.progress} value={job.progress * 100} size={3} radius={0} aria-label="Progress" />
      )}
    </div>
  );
}

function Status({ project: { job, revision } }: { project: Project }) {
  const units = useUserUnits();
  if (!revision && job?.state === "failed") {
    return (
      <Group gap={6} wrap="nowrap" c={job.is_cancelled ? "dimmed" : "red.9"}>
        {!job.is_cancelled && <IconAlertTriangle size={15} />}
        <Text size="sm">{failureTitle(job)}</Text>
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
  const inferred = revision.inferred_room_count;
  return (
    <Text size="sm" c="dimmed">
      {count(revision.room_count - inferred, "room")} ·{" "}
      {formatArea(revision.square_metres, revision.is_scale_estimated, units)}
      {revision.is_scale_estimated && " estimated"}
      {inferred > 0 && (
        <Text span inherit display="block">
          and {count(inferred, "inferred room")}
        </Text>
      )}
    </Text>
  );
}

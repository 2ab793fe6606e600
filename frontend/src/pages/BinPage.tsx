import { Button, Group, Text } from "@mantine/core";
import { IconArrowBackUp, IconTrash } from "@tabler/icons-react";
import { useState } from "react";

import { useBin, useDeleteForGood, useRestore } from "../api/bin";
import { useSession } from "../api/session";
import type { Project } from "../api/types";
import { Confirm } from "../components/Dialog";
import { Notice } from "../components/Notice";
import { Page, Pending, ShowMore } from "../components/Page";
import { count, formatDate } from "../plan/format";
import { Cards, Cover } from "../projects/ProjectCard";
import classes from "../projects/ProjectCard.module.css";

export function BinPage() {
  return (
    <Page title="Bin" width={1240}>
      <Bin />
    </Page>
  );
}

function Bin() {
  const { query, projects, total } = useBin();
  const [doomed, setDoomed] = useState<Project | "all">();
  const days = useSession().data?.bin_days;
  const stay = days ? `for ${count(days, "day")}, and are then deleted for good` : "until you delete them for good";
  if (!projects) return <Pending what="The bin" error={query.error} retry={query.refetch} />;
  if (total === 0 && !doomed) {
    return <Notice icon={IconTrash} title="The bin is empty" message={`Projects that you delete wait here ${stay}.`} />;
  }
  return (
    <>
      <Group justify="space-between" mb="lg">
        <Text c="dimmed" size="sm">
          Projects stay here {stay}. Their share links do not work meanwhile.
        </Text>
        <Button variant="default" c="red.9" leftSection={<IconTrash size={16} />} onClick={() => setDoomed("all")}>
          Empty the bin
        </Button>
      </Group>
      <Cards>
        {projects.map((project) => (
          <BinnedCard key={project.id} project={project} onDelete={() => setDoomed(project)} />
        ))}
      </Cards>
      <ShowMore query={query} />
      {doomed && (
        <DeleteForGood
          project={doomed === "all" ? undefined : doomed}
          total={total}
          close={() => setDoomed(undefined)}
        />
      )}
    </>
  );
}

function BinnedCard({ project, onDelete }: { project: Project; onDelete: () => void }) {
  const restore = useRestore();
  return (
    <article className={classes.card} aria-label={project.name}>
      <Cover project={project} />
      <div className={classes.caption}>
        <Text fw={600} truncate>
          {project.name}
        </Text>
        <Text size="xs" c="dimmed">
          Deleted {formatDate(project.binned_at!)}
        </Text>
        <Group gap="xs" mt="sm">
          <Button
            size="xs"
            variant="default"
            leftSection={<IconArrowBackUp size={15} />}
            loading={restore.isPending}
            onClick={() => restore.mutate([project.id])}
          >
            Restore
          </Button>
          <Button size="xs" variant="subtle" color="red" c="red.9" onClick={onDelete}>
            Delete for good
          </Button>
        </Group>
      </div>
    </article>
  );
}

function DeleteForGood({ project, total, close }: { project?: Project; total: number; close: () => void }) {
  const deletion = useDeleteForGood();
  return (
    <Confirm
      title={project ? "Delete this project for good?" : "Empty the bin?"}
      verb="Delete for good"
      isPending={deletion.isPending}
      onConfirm={() => deletion.mutate(project?.id, { onSuccess: close })}
      onClose={close}
    >
      {project ? `“${project.name}”` : count(total, "project")} will be deleted, with every file, plan and revision.
      This cannot be undone.
    </Confirm>
  );
}

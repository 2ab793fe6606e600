import { ActionIcon, Box, Button, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconArrowLeft, IconMapOff, IconPlugConnectedX } from "@tabler/icons-react";
import { useState, type ReactNode } from "react";
import { Link, useLocation } from "wouter";

import { ApiError } from "../api/client";
import { useProject } from "../api/projects";
import type { Project } from "../api/types";
import { Header } from "../components/Header";
import { Loading, Notice } from "../components/Notice";
import { SubmitForTraining } from "../datasets/SubmitForTraining";
import { DownloadMenu } from "../editor/panels/DownloadMenu";
import { HeaderActions } from "../editor/panels/HeaderActions";
import { useOpened } from "../editor/saving/opening";
import { Waiting } from "../editor/Waiting";
import { Workspace } from "../editor/Workspace";
import { ProjectMenu } from "../projects/ProjectMenu";

export function PlanPage({ id }: { id: string }) {
  const { query, project: lastKnown } = useProject(id);
  const isGone = query.error instanceof ApiError && query.error.status === 404;
  const project = isGone ? undefined : lastKnown;
  const [isDrawing, setDrawing] = useState(false);
  useDocumentTitle(project ? `${project.name} · Floorsmith` : "Floorsmith");
  // A file that is added to a blank project must not take the editor away.
  if (project && !project.job && !isDrawing) setDrawing(true);

  if (project?.job && !project.revision && !isDrawing) {
    return (
      <Frame project={project}>
        <Waiting project={project} job={project.job} onDraw={() => setDrawing(true)} />
      </Frame>
    );
  }
  if (project) return <Editor project={project} />;
  return (
    <Frame>
      {isGone ? (
        <Notice icon={IconMapOff} title="Project not found" message="It was deleted, or it belongs to another account.">
          <Button component={Link} href="/">
            Go to your projects
          </Button>
        </Notice>
      ) : (
        <Pending error={query.error} retry={() => query.refetch()} />
      )}
    </Frame>
  );
}

function Editor({ project }: { project: Project }) {
  const opened = useOpened(project);
  const actions = (
    <>
      <HeaderActions />
      <Box visibleFrom="sm">
        <SubmitForTraining projectId={project.id} />
      </Box>
      <DownloadMenu project={project} />
    </>
  );
  return (
    <Frame project={project} actions={opened === "open" && actions}>
      {opened === "open" ? <Workspace project={project} /> : <Pending error={opened} retry={() => location.reload()} />}
    </Frame>
  );
}

function Pending({ error, retry }: { error?: Error | null; retry: () => void }) {
  if (!error) return <Loading />;
  return (
    <Notice icon={IconPlugConnectedX} title="This project could not be loaded" message={error.message}>
      <Button onClick={retry}>Try again</Button>
    </Notice>
  );
}

function Frame({ project, actions, children }: { project?: Project; actions?: ReactNode; children: ReactNode }) {
  const [, navigate] = useLocation();
  return (
    <>
      <Header actions={actions}>
        <ActionIcon component={Link} href="/" variant="default" size="lg" aria-label="All projects">
          <IconArrowLeft size={18} />
        </ActionIcon>
        {project && (
          <>
            <Title order={1} size="h4" ml={6} lineClamp={1} style={{ overflowWrap: "anywhere" }}>
              {project.name}
            </Title>
            <ProjectMenu project={project} onDeleted={() => navigate("/", { replace: true })} />
          </>
        )}
      </Header>
      {children}
    </>
  );
}

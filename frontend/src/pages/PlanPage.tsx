import { Button, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconMapOff } from "@tabler/icons-react";
import { useDeferredValue, useState, type ReactNode } from "react";
import { Link, useLocation } from "wouter";

import { ApiError } from "../api/client";
import { useProject } from "../api/projects";
import type { Project } from "../api/types";
import { Header } from "../components/Header";
import { Notice } from "../components/Notice";
import { BackToProjects, Pending } from "../components/Page";
import { SubmitForTraining } from "../datasets/SubmitForTraining";
import { DownloadMenu } from "../editor/panels/DownloadMenu";
import { HeaderActions } from "../editor/panels/HeaderActions";
import { useOpened } from "../editor/saving/opening";
import { ensureSaved } from "../editor/saving/saved";
import { Waiting } from "../editor/Waiting";
import { Workspace } from "../editor/Workspace";
import { ProjectMenu } from "../projects/ProjectMenu";
import { ShareButton } from "../projects/ShareButton";

export function PlanPage({ id }: { id: string }) {
  const { query, project: lastKnown } = useProject(id);
  const isGone = query.error instanceof ApiError && query.error.status === 404;
  const project = isGone ? undefined : lastKnown;
  const [isDrawing, setDrawing] = useState(false);
  useDocumentTitle(project ? `${project.name} · Floorsmith` : "Floorsmith");
  // A file that is added to a blank project must not take the editor away.
  if (project && !project.job && !isDrawing) setDrawing(true);

  const isWaiting = Boolean(project?.job && !project.revision && !isDrawing);
  const opened = useOpened(isWaiting ? undefined : project);
  // The progress stays while the plan is fetched, so that no spinner flashes between the two.
  const [hasWaited, setWaited] = useState(false);
  if (isWaiting && !hasWaited) setWaited(true);
  const hasTools = useDeferredValue(opened === "open") && opened === "open"; // the plan is drawn first

  function content() {
    if (isGone) return <NotFound />;
    if (!project) return <Pending what="This project" error={query.error} retry={() => query.refetch()} />;
    if (opened === "open") return <Workspace project={project} hasTools={hasTools} />;
    if (project.job && hasWaited && !opened)
      return <Waiting project={project} job={project.job} onDraw={() => setDrawing(true)} />;
    return <Pending what="This project" error={opened} retry={() => location.reload()} />;
  }
  return (
    <Frame project={project} isEditing={hasTools}>
      {content()}
    </Frame>
  );
}

function NotFound() {
  return (
    <Notice
      icon={IconMapOff}
      title="Project not found"
      message="It is in the bin, was deleted, or belongs to another account."
    >
      <Button component={Link} href="/">
        Go to your projects
      </Button>
    </Notice>
  );
}

function Frame({ project, isEditing, children }: { project?: Project; isEditing?: boolean; children: ReactNode }) {
  const [, navigate] = useLocation();
  const tools = isEditing && project && (
    <>
      <HeaderActions />
      <SubmitForTraining projectId={project.id} />
    </>
  );
  const actions = isEditing && project && (
    <>
      <ShareButton project={project} />
      <DownloadMenu project={project} />
    </>
  );
  return (
    <>
      <Header tools={tools} actions={actions}>
        <BackToProjects />
        {project && (
          <>
            <Title order={1} size="h4" ml={6} lineClamp={1} style={{ overflowWrap: "anywhere" }}>
              {project.name}
            </Title>
            <ProjectMenu
              project={project}
              save={isEditing ? () => ensureSaved(project.id) : undefined}
              onDuplicated={(copy) => navigate(`/projects/${copy.id}`)}
              onDeleted={() => navigate("/", { replace: true })}
            />
          </>
        )}
      </Header>
      {children}
    </>
  );
}

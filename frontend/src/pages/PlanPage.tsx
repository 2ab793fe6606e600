import { ActionIcon, Button, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconArrowLeft, IconMapOff, IconPlugConnectedX } from "@tabler/icons-react";
import { Link, useLocation } from "wouter";

import { ApiError } from "../api/client";
import { useProject } from "../api/projects";
import { Header } from "../components/Header";
import { Loading, Notice } from "../components/Notice";
import { DownloadMenu } from "../editor/panels/DownloadMenu";
import { Workspace } from "../editor/Workspace";
import { ProjectMenu } from "../projects/ProjectMenu";

export function PlanPage({ id }: { id: string }) {
  const [, navigate] = useLocation();
  const { query, project: lastKnown } = useProject(id);
  const isGone = query.error instanceof ApiError && query.error.status === 404;
  const project = isGone ? undefined : lastKnown;
  useDocumentTitle(project ? `${project.name} · Floorsmith` : "Floorsmith");

  function content() {
    if (project) return <Workspace project={project} />;
    if (!query.error) return <Loading />;
    return isGone ? (
      <Notice icon={IconMapOff} title="Project not found" message="It was deleted, or it belongs to another account.">
        <Button component={Link} href="/">
          Go to your projects
        </Button>
      </Notice>
    ) : (
      <Notice icon={IconPlugConnectedX} title="This project could not be loaded" message={query.error.message}>
        <Button onClick={() => query.refetch()}>Try again</Button>
      </Notice>
    );
  }

  return (
    <>
      <Header actions={project && <DownloadMenu project={project} />}>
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
      {content()}
    </>
  );
}

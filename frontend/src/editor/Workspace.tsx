import { Button, Tabs } from "@mantine/core";
import { IconPhotoOff, IconPlugConnectedX } from "@tabler/icons-react";
import { useState } from "react";

import { useDrawing } from "../api/projects";
import type { Project } from "../api/types";
import { Loading, Notice } from "../components/Notice";
import { Canvas } from "./Canvas";
import { FloorPanel } from "./panels/FloorPanel";
import { FailurePanel, ProgressPanel } from "./panels/JobPanel";
import classes from "./Workspace.module.css";

export function Workspace({ project }: { project: Project }) {
  const drawing = useDrawing(project);
  const [wasWaiting] = useState(!project.revision);
  const [floorId, setFloorId] = useState<string | null>(null);
  const [activeRoom, setActiveRoom] = useState<string>();
  const [imageOpacity, setImageOpacity] = useState(0.6);

  const floors = drawing.data?.floors ?? [];
  const floor = floors.find(({ id }) => id === floorId) ?? floors[0];
  const hasFailed = project.job.state === "failed";
  // Until there is a plan, show the page that the worker has reached.
  const waitingPage = project.job.state === "running" ? project.pages.at(-1) : project.pages[0];
  const page = floor ? project.pages.find(({ index }) => index === floor.page) : waitingPage;
  const rooms = { activeRoom, onActiveRoom: setActiveRoom };

  function panel() {
    if (floor) return <FloorPanel project={project} floor={floor} {...rooms} />;
    if (hasFailed) return <FailurePanel project={project} />;
    if (drawing.error) {
      return (
        <Notice icon={IconPlugConnectedX} title="The plan could not be loaded" message={drawing.error.message}>
          <Button onClick={() => drawing.refetch()}>Try again</Button>
        </Notice>
      );
    }
    return project.revision && !wasWaiting ? <Loading /> : <ProgressPanel project={project} />;
  }

  return (
    <main className={classes.workspace}>
      <Tabs className={classes.stage} value={floor?.id ?? null} onChange={setFloorId}>
        {floors.length > 1 && (
          <Tabs.List className={classes.floors} aria-label="Floors">
            {floors.map(({ id, name }) => (
              <Tabs.Tab key={id} value={id}>
                {name}
              </Tabs.Tab>
            ))}
          </Tabs.List>
        )}
        <div className={classes.canvas}>
          {page && (
            <Canvas
              key={page.index}
              page={page}
              floor={floor}
              imageOpacity={imageOpacity}
              onImageOpacity={setImageOpacity}
              {...rooms}
            />
          )}
          {!page && (hasFailed ? <IconPhotoOff size={48} stroke={1.2} color="gray" /> : <Loading />)}
        </div>
      </Tabs>
      <aside className={classes.panel}>{panel()}</aside>
    </main>
  );
}

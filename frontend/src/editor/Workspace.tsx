import { Button, Text } from "@mantine/core";

import type { Project } from "../api/types";
import { lazily } from "../components/lazily";
import { Loading } from "../components/Notice";
import { useKeys } from "./actions/useKeys";
import { Canvas } from "./Canvas";
import { Dialogs } from "./dialogs/Dialogs";
import { undo } from "./history";
import { FloorBar } from "./panels/FloorBar";
import { JobBanner } from "./panels/JobBanner";
import { SidePanel } from "./panels/SidePanel";
import { TidyBanner } from "./panels/TidyBanner";
import { autosaveOf } from "./saving/opening";
import { useEditor } from "./store";
import classes from "./Workspace.module.css";

const Viewer = lazily("Viewer", () => import("../viewer3d/Viewer"), <Loading />);

export function Workspace({ project, hasTools }: { project: Project; hasTools: boolean }) {
  const layout = useEditor((state) => state.layout);
  const refusal = useEditor(({ save }) => save.status === "refused" && save.reason);
  useKeys();
  return (
    <main className={classes.workspace}>
      <div className={classes.stage}>
        {hasTools ? <FloorBar project={project} /> : <div className={classes.floorBar} />}
        <div className={classes.views}>
          {layout !== "3d" && <Canvas hasTools={hasTools} />}
          {layout !== "2d" && <Viewer />}
        </div>
        <div className={classes.banners}>
          <TidyBanner project={project} />
          <JobBanner project={project} />
          {refusal && (
            <div className={classes.banner} role="alert">
              <Text size="sm">Your last change was not saved. {refusal}</Text>
              <Button size="xs" onClick={undo}>
                Undo it
              </Button>
              <Button size="xs" variant="default" onClick={() => autosaveOf(project.id).flush()}>
                Try again
              </Button>
            </div>
          )}
        </div>
      </div>
      {hasTools && <SidePanel project={project} />}
      <Dialogs project={project} />
    </main>
  );
}

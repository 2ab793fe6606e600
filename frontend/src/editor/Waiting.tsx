import { Button } from "@mantine/core";
import { useTimeout } from "@mantine/hooks";
import { IconPencil, IconPhotoOff, IconPhotoScan } from "@tabler/icons-react";
import { useState } from "react";

import type { Job, Project } from "../api/types";
import { FailurePanel, ProgressPanel } from "./panels/JobPanel";
import panel from "./panels/Panel.module.css";
import classes from "./Workspace.module.css";

/** Most plans come sooner than this, and drawing the page meanwhile would only delay them. */
const USUAL_MS = 1200;

/** Until there is a plan, shows the page that the worker has reached. */
export function Waiting({ project, job, onDraw }: { project: Project; job: Job; onDraw: () => void }) {
  const hasFailed = job.state === "failed";
  const [isSlow, setSlow] = useState(false);
  useTimeout(() => setSlow(true), USUAL_MS, { autoInvoke: true });
  const page = hasFailed ? project.pages[0] : isSlow && project.pages.at(-1);
  const Placeholder = hasFailed ? IconPhotoOff : IconPhotoScan;
  return (
    <main className={classes.workspace}>
      <div className={classes.picture}>
        {page && <img src={page.image_url} alt="The uploaded page" />}
        {!page && <Placeholder size={48} stroke={1.2} color="gray" />}
      </div>
      <aside className={panel.panel}>
        {hasFailed ? (
          <FailurePanel project={project}>
            {page && (
              <Button variant="default" leftSection={<IconPencil size={18} />} onClick={onDraw}>
                Draw over it yourself
              </Button>
            )}
          </FailurePanel>
        ) : (
          <ProgressPanel projectId={project.id} job={job} />
        )}
      </aside>
    </main>
  );
}

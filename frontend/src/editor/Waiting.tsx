import { Button } from "@mantine/core";
import { IconPencil, IconPhotoOff } from "@tabler/icons-react";

import type { Job, Project } from "../api/types";
import { Loading } from "../components/Notice";
import { FailurePanel, ProgressPanel } from "./panels/JobPanel";
import panel from "./panels/Panel.module.css";
import classes from "./Workspace.module.css";

/** Until there is a plan, shows the page that the worker has reached. */
export function Waiting({ project, job, onDraw }: { project: Project; job: Job; onDraw: () => void }) {
  const hasFailed = job.state === "failed";
  const page = hasFailed ? project.pages[0] : project.pages.at(-1);
  return (
    <main className={classes.workspace}>
      <div className={classes.picture}>
        {page && <img src={page.image_url} alt="The uploaded page" />}
        {!page && (hasFailed ? <IconPhotoOff size={48} stroke={1.2} color="gray" /> : <Loading />)}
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

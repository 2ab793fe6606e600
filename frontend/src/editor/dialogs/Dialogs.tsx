import type { Project } from "../../api/types";
import { Dialog } from "../../components/Dialog";
import { lazily } from "../../components/lazily";
import { update, useEditor } from "../store";
import { ConflictDialog } from "./ConflictDialog";
import { History } from "./History";
import { Merge } from "./Merge";
import { Shortcuts } from "./Shortcuts";

const DIALOGS = {
  history: { title: "History", size: "md", Content: History },
  shortcuts: { title: "Shortcuts", size: 860, Content: Shortcuts },
  merge: { title: "Add the floors of another project", size: "md", Content: Merge },
  crop: {
    title: "Recognise again",
    size: "xl",
    Content: lazily("Crop", () => import("./Crop")),
  },
};

export interface DialogProps {
  project: Project;
  close: () => void;
}

const close = () => update({ dialog: undefined });

export function Dialogs({ project }: { project: Project }) {
  const name = useEditor((state) => state.dialog);
  const shown = name && DIALOGS[name];
  return (
    <>
      {shown && (
        <Dialog key={name} title={shown.title} size={shown.size} onClose={close}>
          <shown.Content project={project} close={close} />
        </Dialog>
      )}
      <ConflictDialog project={project} />
    </>
  );
}

import { Modal } from "@mantine/core";
import { Suspense } from "react";

import type { Project } from "../../api/types";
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
  return (
    <>
      {Object.entries(DIALOGS).map(([key, { title, size, Content }]) => (
        <Modal
          key={key}
          opened={key === name}
          onClose={close}
          title={<b>{title}</b>}
          size={size}
          centered
          closeButtonProps={{ "aria-label": "Close" }}
        >
          <Suspense>
            <Content project={project} close={close} />
          </Suspense>
        </Modal>
      ))}
      <ConflictDialog project={project} />
    </>
  );
}

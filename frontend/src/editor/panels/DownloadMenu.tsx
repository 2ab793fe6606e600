import { Button } from "@mantine/core";
import { useDisclosure, useMediaQuery } from "@mantine/hooks";

import type { Project } from "../../api/types";
import { Dialog } from "../../components/Dialog";
import { lazily } from "../../components/lazily";
import { useEditor } from "../store";

const ExportDialog = lazily("ExportDialog", () => import("../../exports/ExportDialog"));

const FILLED = {
  content: { height: 820, display: "grid", gridTemplate: "auto minmax(0, 1fr) / minmax(0, 1fr)", overflow: "hidden" },
  body: { padding: 0 },
};

export function DownloadMenu({ project }: { project: Project }) {
  const [isOpen, { open, close }] = useDisclosure();
  const isEmpty = useEditor((state) => !project.revision && !state.past.length);
  const isPhone = useMediaQuery("(width < 48em), (height < 32em)");
  return (
    <>
      <Button disabled={isEmpty} onClick={open}>
        Download
      </Button>
      {isOpen && (
        <Dialog
          title="Download this plan"
          onClose={close}
          size={1240}
          fullScreen={isPhone}
          styles={isPhone ? { ...FILLED, content: { ...FILLED.content, height: "100dvh" } } : FILLED}
        >
          <ExportDialog project={project} />
        </Dialog>
      )}
    </>
  );
}

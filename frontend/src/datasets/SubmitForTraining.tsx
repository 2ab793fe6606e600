import { ActionIcon, Tooltip } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconChecklist } from "@tabler/icons-react";

import { Dialog } from "../components/Dialog";
import { lazily } from "../components/lazily";
import { Loading } from "../components/Notice";

const SubmitForm = lazily("SubmitForm", () => import("./SubmitForm"), <Loading />);
const TITLE = "Submit as reviewed";

/** Belongs beside the open editor, whose unsaved edits it sends first. */
export function SubmitForTraining({ projectId }: { projectId: string }) {
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      <Tooltip label={TITLE} openDelay={400}>
        <ActionIcon variant="subtle" color="dark" size="lg" aria-label={TITLE} onClick={open}>
          <IconChecklist size={19} stroke={1.7} />
        </ActionIcon>
      </Tooltip>
      {isOpen && (
        <Dialog title={TITLE} size={920} onClose={close}>
          <SubmitForm projectId={projectId} close={close} />
        </Dialog>
      )}
    </>
  );
}

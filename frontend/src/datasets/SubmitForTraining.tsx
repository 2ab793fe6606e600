import { ActionIcon, Center, Loader, Modal, Tooltip } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconChecklist } from "@tabler/icons-react";
import { lazy, Suspense } from "react";

const SubmitForm = lazy(async () => ({ default: (await import("./SubmitForm")).SubmitForm }));
const TITLE = "Submit as reviewed";

/** Belongs beside the open editor, whose unsaved edits it sends first. */
export function SubmitForTraining({ projectId }: { projectId: string }) {
  const [isOpen, { open, close }] = useDisclosure();
  const waiting = (
    <Center h={200}>
      <Loader aria-label="Loading" />
    </Center>
  );
  return (
    <>
      <Tooltip label={TITLE} openDelay={400}>
        <ActionIcon variant="subtle" color="dark" size="lg" aria-label={TITLE} onClick={open}>
          <IconChecklist size={19} stroke={1.7} />
        </ActionIcon>
      </Tooltip>
      <Modal
        opened={isOpen}
        onClose={close}
        title={TITLE}
        size={920}
        centered
        closeButtonProps={{ "aria-label": "Close" }}
      >
        <Suspense fallback={waiting}>
          <SubmitForm projectId={projectId} close={close} />
        </Suspense>
      </Modal>
    </>
  );
}

import { Button, Group, Modal, Text, type ModalProps } from "@mantine/core";
import { useEffect, useState, type ReactNode } from "react";

/** Open for as long as it is rendered. */
export function Dialog({ title, ...props }: Omit<ModalProps, "opened">) {
  // Mantine returns the focus only from a modal that stays in the tree.
  const [opener] = useState(document.activeElement);
  useEffect(() => () => (opener as HTMLElement | null)?.focus(), [opener]);
  return <Modal opened centered title={<b>{title}</b>} closeButtonProps={{ "aria-label": "Close" }} {...props} />;
}

interface ConfirmProps {
  title: string;
  verb: string;
  isPending: boolean;
  onConfirm: () => void;
  onClose: () => void;
  children: ReactNode;
}

/** For what cannot be undone. */
export function Confirm({ title, verb, isPending, onConfirm, onClose, children }: ConfirmProps) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Text size="sm" style={{ overflowWrap: "anywhere" }}>
        {children}
      </Text>
      <Group justify="end" mt="lg" gap="sm">
        <Button variant="default" onClick={onClose} data-autofocus>
          Cancel
        </Button>
        <Button color="red.9" loading={isPending} onClick={onConfirm}>
          {verb}
        </Button>
      </Group>
    </Dialog>
  );
}

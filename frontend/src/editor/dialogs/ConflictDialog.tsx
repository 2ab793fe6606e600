import { Button, Group, Modal, Text } from "@mantine/core";

import type { Project } from "../../api/types";
import { autosaveOf, takeTheirs } from "../saving/opening";
import { useEditor } from "../store";

export function ConflictDialog({ project: { id } }: { project: Project }) {
  const save = useEditor((state) => state.save);
  if (save.status !== "conflict") return null;
  return (
    <Modal opened onClose={() => {}} withCloseButton={false} title={<b>This plan was changed elsewhere</b>} centered>
      <Text size="sm">
        Another version was saved while you were editing. If you keep yours, that one stays in the history. If you take
        that one, Undo brings yours back.
      </Text>
      <Group justify="end" mt="lg" gap="sm">
        <Button variant="default" onClick={() => takeTheirs(id, save.theirs, { canUndo: true })}>
          Take the other
        </Button>
        <Button onClick={() => autosaveOf(id).overrule(save.theirs)}>Keep mine</Button>
      </Group>
    </Modal>
  );
}

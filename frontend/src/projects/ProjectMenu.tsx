import { ActionIcon, Button, Group, Menu, Modal, Text, TextInput } from "@mantine/core";
import { IconDots, IconPencil, IconTrash } from "@tabler/icons-react";
import { useState, type SubmitEvent } from "react";

import { useDelete, useRename } from "../api/projects";
import type { Project } from "../api/types";

interface Props {
  project: Project;
  onDeleted?: () => void;
}

export function ProjectMenu({ project, onDeleted }: Props) {
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = () => setDialog(undefined);
  const modal = { onClose: close, centered: true, closeButtonProps: { "aria-label": "Close" } };
  return (
    <>
      <Menu position="bottom-end" shadow="md" width={160}>
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${project.name}`}>
            <IconDots size={18} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<IconPencil size={16} />} onClick={() => setDialog("rename")}>
            Rename
          </Menu.Item>
          <Menu.Item leftSection={<IconTrash size={16} />} color="red.9" onClick={() => setDialog("delete")}>
            Delete
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Modal opened={dialog === "rename"} title={<b>Rename project</b>} {...modal}>
        <RenameForm project={project} close={close} />
      </Modal>
      <Modal opened={dialog === "delete"} title={<b>Delete this project?</b>} {...modal}>
        <DeleteForm project={project} onDeleted={onDeleted} close={close} />
      </Modal>
    </>
  );
}

function RenameForm({ project, close }: Props & { close: () => void }) {
  const rename = useRename(project.id);
  const [name, setName] = useState(project.name);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    rename.mutate(name, { onSuccess: close });
  }

  return (
    <form onSubmit={submit}>
      <TextInput
        label="Name"
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
        onFocus={(event) => event.currentTarget.select()}
        error={rename.error?.message}
        data-autofocus
      />
      <Group justify="end" mt="lg" gap="sm">
        <Button variant="default" onClick={close}>
          Cancel
        </Button>
        <Button type="submit" loading={rename.isPending} disabled={!name.trim()}>
          Save
        </Button>
      </Group>
    </form>
  );
}

function DeleteForm({ project, onDeleted, close }: Props & { close: () => void }) {
  const deletion = useDelete(project.id, onDeleted);
  return (
    <>
      <Text size="sm" style={{ overflowWrap: "anywhere" }}>
        “{project.name}”, its file and its plan will be deleted for good.
      </Text>
      <Group justify="end" mt="lg" gap="sm">
        <Button variant="default" onClick={close} data-autofocus>
          Cancel
        </Button>
        <Button color="red.9" loading={deletion.isPending} onClick={() => deletion.mutate()}>
          Delete
        </Button>
      </Group>
    </>
  );
}

import { Button, Group, TextInput } from "@mantine/core";
import { useState } from "react";

import { useRename } from "../api/projects";
import type { Project } from "../api/types";
import { Dialog } from "../components/Dialog";
import { submitting } from "../components/forms";

export function RenameDialog({ project, close }: { project: Project; close: () => void }) {
  const rename = useRename(project.id);
  const [name, setName] = useState(project.name);
  return (
    <Dialog title="Rename project" onClose={close}>
      <form onSubmit={submitting(() => rename.mutate({ name }, { onSuccess: close }))}>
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
    </Dialog>
  );
}

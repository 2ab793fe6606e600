import { Button, CloseButton, Text } from "@mantine/core";
import { useState } from "react";

import type { Project } from "../../api/types";
import { useRestore } from "../saving/restoring";
import { useEditor } from "../store";
import classes from "../Workspace.module.css";

/** Shown until the first edit. The revision before a tidied one is the file as it was given. */
export function TidyBanner({ project: { id, revision } }: { project: Project }) {
  const isEdited = useEditor(({ past }) => past.length > 0);
  const [isDismissed, setDismissed] = useState(false);
  const restore = useRestore(id);
  if (revision?.kind !== "tidied" || isEdited || isDismissed) return null;
  return (
    <output className={classes.banner}>
      <Text span size="sm">
        <b>Rooms were slid together.</b> In the file they overlapped or left cracks.
      </Text>
      <Button
        size="xs"
        variant="default"
        loading={restore.isPending}
        onClick={() => restore.mutate(revision.number - 1)}
      >
        Undo
      </Button>
      <CloseButton aria-label="Dismiss" onClick={() => setDismissed(true)} />
    </output>
  );
}

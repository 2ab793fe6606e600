import { Button, Group } from "@mantine/core";
import { notifications } from "@mantine/notifications";

import { useMoveToBin, useRestore } from "../api/bin";
import { count } from "../plan/format";
import { forgetUploads } from "../uploads/queue";

/** Asks nothing first, since it can be undone. */
export function useDelete(onDeleted?: () => void) {
  const restore = useRestore();
  return useMoveToBin((ids) => {
    forgetUploads(({ project }) => !!project && ids.includes(project.id));
    const undo = () => {
      notifications.hide(notice);
      restore.mutate(ids);
    };
    const notice = notifications.show({
      message: (
        <Group justify="space-between" wrap="nowrap">
          {ids.length === 1 ? "Moved to the bin" : `${count(ids.length, "project")} moved to the bin`}
          <Button size="compact-sm" variant="subtle" onClick={undo}>
            Undo
          </Button>
        </Group>
      ),
      autoClose: 8000,
    });
    onDeleted?.();
  });
}

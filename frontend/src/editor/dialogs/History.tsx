import { Button, Group, Stack, Text } from "@mantine/core";

import { useRevisions } from "../../api/plans";
import { count, formatArea, formatDate } from "../../plan/format";
import { useUnits } from "../figures";
import { useRestore } from "../saving/restoring";
import type { DialogProps } from "./Dialogs";

const KINDS: Record<string, string> = {
  recognised: "As recognised",
  imported: "As imported",
  tidied: "Rooms tidied",
  merged: "From another project",
  edited: "Edited",
  restored: "Restored",
  replaced: "Edited",
};

export function History({ project, close }: DialogProps) {
  const { data: revisions, error } = useRevisions(project.id, project.revision?.number);
  const units = useUnits();
  const restore = useRestore(project.id, close);
  if (!revisions?.length)
    return (
      <Text size="sm" c="dimmed">
        {error?.message ?? (revisions ? "Nothing has been saved yet." : "Loading…")}
      </Text>
    );
  return (
    <Stack component="ul" gap="sm" p={0} m={0}>
      {revisions.map(
        ({
          number,
          kind,
          created_at,
          room_count,
          inferred_room_count: inferred,
          square_metres,
          is_scale_estimated,
        }) => (
          <Group component="li" key={number} justify="space-between" wrap="nowrap">
            <div>
              <Text size="sm" fw={500}>
                {KINDS[kind]}
              </Text>
              <Text size="xs" c="dimmed">
                {formatDate(created_at)} · {count(room_count - inferred, "room")} ·{" "}
                {formatArea(square_metres, is_scale_estimated, units)}
                {inferred > 0 && ` · ${inferred} more inferred`}
              </Text>
            </div>
            {number === project.revision?.number ? (
              <Text size="xs" c="dimmed" px="sm">
                Current
              </Text>
            ) : (
              <Button size="xs" variant="default" disabled={restore.isPending} onClick={() => restore.mutate(number)}>
                Restore
              </Button>
            )}
          </Group>
        ),
      )}
    </Stack>
  );
}

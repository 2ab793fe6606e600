import { Button, NavLink, Text, TextInput } from "@mantine/core";
import { useDebouncedState } from "@mantine/hooks";

import { useProjects } from "../../api/projects";
import { count } from "../../plan/format";
import { useMerge } from "../saving/offers";
import type { DialogProps } from "./Dialogs";

export function Merge({ project, close }: DialogProps) {
  const [q, setQ] = useDebouncedState("", 200);
  const { query, projects } = useProjects({ q });
  const merge = useMerge(project.id);
  const others = projects?.filter(({ id, revision }) => id !== project.id && revision);
  return (
    <>
      <Text size="sm" c="dimmed" mb="xs">
        {others?.length === 0
          ? `You have no other project with a plan${q && " by that name"}.`
          : "Its floors are copied here, and it stays as it is."}
      </Text>
      <TextInput
        type="search"
        mb="xs"
        aria-label="Search projects"
        placeholder="Search"
        onChange={(event) => setQ(event.currentTarget.value)}
      />
      {others?.map(({ id, name, revision }) => (
        <NavLink
          key={id}
          component="button"
          label={name}
          description={`${count(revision!.floor_count, "floor")}, ${count(revision!.room_count, "room")}`}
          disabled={merge.isPending}
          onClick={() => merge.mutate(id, { onSuccess: close })}
        />
      ))}
      {query.hasNextPage && (
        <Button size="xs" mt="xs" variant="default" onClick={() => query.fetchNextPage()}>
          Show older projects
        </Button>
      )}
    </>
  );
}

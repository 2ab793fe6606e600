import { Button, CloseButton, Group, Paper, Text } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";

import { MAX_IDS } from "../api/projects";
import { useDelete } from "./useDelete";
import { ZipMenu } from "./ZipMenu";

interface Props {
  chosen: string[];
  shown: string[];
  choose: (ids: string[]) => void;
}

export function SelectionBar({ chosen, shown, choose }: Props) {
  const deletion = useDelete(() => choose([]));
  const isTooMany = chosen.length > MAX_IDS;
  return (
    <Paper
      component="section"
      aria-label="Selection"
      pos="sticky"
      bottom={16}
      w="fit-content"
      mx="auto"
      mt="lg"
      p="xs"
      radius="lg"
      shadow="lg"
      withBorder
    >
      <Group gap="xs" justify="center">
        <CloseButton aria-label="Clear the selection" onClick={() => choose([])} />
        <Text component="output" size="sm" fw={600} className="figures">
          {chosen.length} selected
        </Text>
        {chosen.length < shown.length && (
          <Button variant="subtle" px="xs" onClick={() => choose(shown)}>
            Select all {shown.length}
          </Button>
        )}
        <ZipMenu search={{ id: chosen }} variant="default" disabled={isTooMany}>
          {isTooMany ? `Download up to ${MAX_IDS}` : "Download"}
        </ZipMenu>
        <Button
          variant="default"
          c="red.9"
          leftSection={<IconTrash size={16} />}
          loading={deletion.isPending}
          onClick={() => deletion.mutate(chosen)}
        >
          Delete
        </Button>
      </Group>
    </Paper>
  );
}

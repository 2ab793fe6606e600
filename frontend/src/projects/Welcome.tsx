import { Button, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { IconUpload } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";

import { configQuery } from "../api/session";
import { Illustration } from "../components/Illustration";
import { ACCEPTED_FILES, useFilePicker } from "../uploads/UploadArea";
import { StartButtons } from "./StartButtons";

export function Welcome() {
  const pickFiles = useFilePicker();
  const config = useQuery(configQuery).data;
  return (
    <Paper maw={820} mx="auto" mt="3vh" py={56} px="lg" radius="lg" bd="1.5px dashed #c9c6bd">
      <Stack align="center" ta="center" gap="xs">
        <Illustration width={260} />
        <Title order={1} size="h2" mt="md">
          Drop a floor plan here
        </Title>
        <Text c="dimmed" maw={460}>
          Or paste one, or fifty at once. Floorsmith finds the walls, doors, windows and rooms, and gives you a drawing
          and a 3D model.
        </Text>
        <Group justify="center" mt="lg" mb="md" gap="sm">
          <Button size="md" leftSection={<IconUpload size={18} />} onClick={pickFiles}>
            Choose files
          </Button>
          <StartButtons size="md" />
        </Group>
        <Text size="xs" c="dimmed">
          {ACCEPTED_FILES}.{config && ` A plan may be up to ${config.max_upload_bytes / 2 ** 20} MB.`}
        </Text>
      </Stack>
    </Paper>
  );
}

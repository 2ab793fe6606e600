import { Group, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

export function Section({ title, intro, children }: { title: string; intro?: ReactNode; children: ReactNode }) {
  return (
    <Paper component="section" aria-label={title} p="lg" mb="lg" radius="lg" bd="1px solid var(--line)">
      <Title order={2} size="h4">
        {title}
      </Title>
      <Text size="sm" c="dimmed" mt={2} mb="md">
        {intro}
      </Text>
      <Stack>{children}</Stack>
    </Paper>
  );
}

export function Rows({ children }: { children?: ReactNode[] }) {
  if (!children?.length) return null;
  return (
    <Stack component="ul" gap={0} m={0} p={0} mb={-10}>
      {children}
    </Stack>
  );
}

export function Row({ name, detail, children }: { name: string; detail: string; children: ReactNode }) {
  return (
    <Group component="li" py={10} gap="xs" wrap="nowrap" style={{ borderTop: "1px solid var(--line)" }}>
      <Stack gap={0} flex={1} miw={0}>
        <Text size="sm" fw={500} truncate>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {detail}
        </Text>
      </Stack>
      {children}
    </Group>
  );
}

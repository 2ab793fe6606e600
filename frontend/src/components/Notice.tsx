import { Center, Loader, Stack, Text, ThemeIcon, Title } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";
import type { ReactNode } from "react";

interface Props {
  icon: Icon;
  title: string;
  message: string;
  children?: ReactNode;
}

/** Fills a page that has nothing else to show. */
export function Notice({ icon: Picture, title, message, children }: Props) {
  return (
    <Center mih="70dvh" p="xl">
      <Stack align="center" gap="xs" maw={420} ta="center">
        <ThemeIcon size={56} radius="xl" variant="default" mb="xs">
          <Picture size={28} stroke={1.5} />
        </ThemeIcon>
        <Title order={1} size="h3">
          {title}
        </Title>
        <Text c="dimmed" mb="sm">
          {message}
        </Text>
        {children}
      </Stack>
    </Center>
  );
}

export function Loading() {
  return (
    <Center mih="70dvh">
      <Loader aria-label="Loading" />
    </Center>
  );
}

import { Center, Flex, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";

import { Illustration } from "../components/Illustration";
import { Logo } from "../components/Logo";

export function AuthLayout({ title, intro, children }: { title: string; intro: string; children: ReactNode }) {
  useDocumentTitle(`${title} · Floorsmith`);
  return (
    <Flex mih="100dvh">
      <Center component="main" flex={1} bg="white" p="xl">
        <Stack w="100%" maw={360} gap="lg">
          <Logo />
          <div>
            <Title order={1} size="h2" mt="md" mb={6}>
              {title}
            </Title>
            <Text c="dimmed">{intro}</Text>
          </div>
          {children}
        </Stack>
      </Center>
      <Center component="aside" flex={1.1} visibleFrom="md" p={48} style={{ borderLeft: "1px solid var(--line)" }}>
        <Stack align="center" maw={440} w="100%" ta="center" gap="xs">
          <Illustration width="100%" />
          <Text fz={22} fw={650} lts="-0.02em" mt="md">
            From a picture to a vector plan
          </Text>
          <Text c="dimmed">Drop in a listing’s floor plan. Get its walls, doors, windows and rooms, in 2D and 3D.</Text>
        </Stack>
      </Center>
    </Flex>
  );
}

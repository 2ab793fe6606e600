import { ActionIcon, Button, Center, Container, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconArrowLeft, IconPlugConnectedX } from "@tabler/icons-react";
import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";

import { Header } from "./Header";
import { Loading, Notice } from "./Notice";

export function BackToProjects() {
  return (
    <ActionIcon component={Link} href="/" variant="default" size="lg" aria-label="All projects">
      <IconArrowLeft size={18} />
    </ActionIcon>
  );
}

/** A page one step away from the list of projects. */
export function Page({ title, width = 760, children }: { title: string; width?: number; children: ReactNode }) {
  useDocumentTitle(`${title} · Floorsmith`);
  return (
    <>
      <Header>
        <BackToProjects />
        <Title order={1} size="h4" ml={6}>
          {title}
        </Title>
      </Header>
      <Container component="main" size={width} py={{ base: "md", sm: 40 }}>
        {children}
      </Container>
    </>
  );
}

export function Pending({ what, error, retry }: { what: string; error?: Error | null; retry: () => void }) {
  if (!error) return <Loading />;
  return (
    <Notice icon={IconPlugConnectedX} title={`${what} could not be loaded`} message={error.message}>
      <Button onClick={() => retry()}>Try again</Button>
    </Notice>
  );
}

export function ShowMore({ query }: { query: UseInfiniteQueryResult }) {
  if (!query.hasNextPage) return null;
  return (
    <Center mt="xl">
      <Button variant="default" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
        Show more
      </Button>
    </Center>
  );
}

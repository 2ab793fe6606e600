import { Alert, Button, Text, Title } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { Loading } from "../components/Notice";
import { Status } from "../components/Status";
import type { Batch, Submission } from "./api";
import styles from "./Datasets.module.css";

export function Card({ title, about, children }: { title: string; about?: string; children?: ReactNode }) {
  return (
    <section className={styles.card}>
      <Title order={2} size="h5">
        {title}
      </Title>
      <Text size="sm" c="dimmed" mt={2} mb={children ? "md" : 0}>
        {about}
      </Text>
      {children}
    </section>
  );
}

/** Stands in for what a query has not brought yet. */
export function Awaited({ query }: { query: Pick<UseQueryResult, "error"> & { refetch: () => unknown } }) {
  if (!query.error) return <Loading />;
  return (
    <Alert color="red.9" title="This could not be loaded">
      <Text size="sm">{query.error.message}</Text>
      <Button variant="default" size="xs" mt="sm" onClick={() => query.refetch()}>
        Try again
      </Button>
    </Alert>
  );
}

const STATES = {
  waiting: ["Waiting for a check", "gray.6"],
  checking: ["Being checked", "blue.7"],
  open: ["Being checked", "blue.7"],
  accepted: ["Accepted", "brand.6"],
  returned: ["Returned", "red.8"],
} as const;

export function StateBadge({ state }: { state: Submission["state"] | Batch["state"] }) {
  const [words, colour] = STATES[state];
  return (
    <Status colour={colour} size="lg">
      {words}
    </Status>
  );
}

import { Anchor, Button, Stack, Text } from "@mantine/core";
import { Link, useLocation } from "wouter";

import { useSession } from "../api/session";
import { count, formatDate } from "../plan/format";
import { useChecks, useStartBatch, type Batch } from "./api";
import styles from "./Datasets.module.css";
import { Awaited, Card, StateBadge } from "./parts";
import { percent } from "./words";

export function Checks() {
  const query = useChecks();
  const start = useStartBatch();
  const ownEmail = useSession().data?.user?.email;
  const [, navigate] = useLocation();
  if (!query.data) return <Awaited query={query} />;
  const { sample, most_wrong, waiting, batches } = query.data;
  const rule = `A second person inspects a random ${percent(sample)} of an account's plans. If more than ${percent(most_wrong)} of those are wrong, the whole batch goes back to its owner.`;
  const begin = (owner: number) =>
    start.mutate(owner, { onSuccess: ({ batch }) => navigate(`/datasets/checks/${batch.id}`) });
  return (
    <Stack gap="lg">
      <Card title="Waiting for a second check" about={rule}>
        <ul className={styles.rows}>
          {waiting.map(({ id, email, plans }) => (
            <li key={id}>
              <Entry title={email} detail={count(plans, "plan")} />
              {email === ownEmail ? (
                <Text size="sm" c="dimmed">
                  Another admin must check yours, or you can{" "}
                  <Anchor component={Link} href="/datasets/export" underline="always" inherit>
                    export them unchecked
                  </Anchor>
                  .
                </Text>
              ) : (
                <Button size="xs" loading={start.isPending && start.variables === id} onClick={() => begin(id)}>
                  Start a check
                </Button>
              )}
            </li>
          ))}
          {!waiting.length && (
            <li>
              <Text size="sm">Nothing is waiting. Owners offer plans with “Submit as reviewed” in the editor.</Text>
            </li>
          )}
        </ul>
      </Card>
      {batches.length > 0 && (
        <Card title="Batches" about="Those that are open, and the latest that were concluded.">
          <ul className={styles.rows}>
            {batches.map((batch) => (
              <BatchRow key={batch.id} batch={batch} isOwn={batch.email === ownEmail} />
            ))}
          </ul>
        </Card>
      )}
    </Stack>
  );
}

function BatchRow({ batch, isOwn }: { batch: Batch; isOwn: boolean }) {
  const { id, email, size, sample_size, right, wrong, state, created_at } = batch;
  const progress = `${right + wrong} of ${sample_size} inspected, ${wrong} wrong`;
  return (
    <li>
      <Entry title={email} detail={`${formatDate(created_at)} · ${count(size, "plan")} · ${progress}`} />
      <StateBadge state={state} />
      {!isOwn && (
        <Button
          component={Link}
          href={`/datasets/checks/${id}`}
          size="xs"
          w={92}
          variant={state === "open" ? "filled" : "default"}
        >
          {state === "open" ? "Continue" : "View"}
        </Button>
      )}
    </li>
  );
}

function Entry({ title, detail }: { title: string; detail: string }) {
  return (
    <div>
      <Text size="sm" fw={550}>
        {title}
      </Text>
      <Text size="xs" c="dimmed">
        {detail}
      </Text>
    </div>
  );
}

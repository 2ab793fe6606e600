import { Anchor, Button, Text } from "@mantine/core";
import { Link } from "wouter";

import { resultsOf } from "../api/paging";
import { ShowMore } from "../components/Page";
import { formatDate } from "../plan/format";
import { useOwnSubmissions, useWithdraw, type Submission } from "./api";
import styles from "./Datasets.module.css";
import { Awaited, Card, StateBadge } from "./parts";
import { nameLayers } from "./words";

export function OwnPlans() {
  const query = useOwnSubmissions();
  const submissions = resultsOf(query.data);
  if (!submissions) return <Awaited query={query} />;
  if (!submissions.length)
    return (
      <Card
        title="You have not submitted any plans"
        about="Correct a plan in the editor, then choose “Submit as reviewed” at the top. No other plan is ever used for training."
      />
    );
  return (
    <Card title="Plans that you offer for training" about="Open a returned plan to correct it and submit it again.">
      <ul className={styles.rows}>
        {submissions.map((submission) => (
          <Row key={submission.project} submission={submission} />
        ))}
      </ul>
      <ShowMore query={query} />
    </Card>
  );
}

function Row({ submission }: { submission: Submission }) {
  const { project, name, layers, note, state, submitted_at } = submission;
  const withdraw = useWithdraw(project);
  return (
    <li>
      <div>
        <Anchor component={Link} href={`/projects/${project}`} size="sm" fw={550}>
          {name}
        </Anchor>
        <Text size="xs" c="dimmed">
          {formatDate(submitted_at)} · {nameLayers(layers)}
          {submission.current_revision !== submission.revision && " · Edited since"}
        </Text>
        {note && <Text size="sm">{note}</Text>}
      </div>
      <StateBadge state={state} />
      <Button
        variant="default"
        size="xs"
        aria-label={`Withdraw ${name}`}
        loading={withdraw.isPending}
        onClick={() => withdraw.mutate()}
      >
        Withdraw
      </Button>
    </li>
  );
}

import { Button, Group, Stack, Text, TextInput, Title } from "@mantine/core";
import { IconCheck, IconX } from "@tabler/icons-react";
import { useState } from "react";

import { count } from "../plan/format";
import {
  useBatch,
  useComparison,
  useConclude,
  useJudge,
  type BatchWithSample,
  type Inspection,
  type LabelledPage,
} from "./api";
import styles from "./Datasets.module.css";
import { CHANGED } from "./Overlay";
import { Panes } from "./Panes";
import { Awaited, StateBadge } from "./parts";
import { nameLayers, percent } from "./words";

const NOTE_LENGTH = 1000;
const MARKS = { right: <IconCheck size={14} />, wrong: <IconX size={14} />, "": undefined };

export function BatchCheck({ id }: { id: number }) {
  const query = useBatch(id);
  const [chosen, choose] = useState<number>();
  if (!query.data) return <Awaited query={query} />;
  const { batch, sample } = query.data;
  const shown = sample.find((one) => one.id === chosen) ?? sample.find((one) => !one.verdict) ?? sample.at(-1);
  return (
    <Stack component="section" className={styles.card}>
      <Progress found={query.data} />
      <Group gap={6}>
        {sample.map(({ id: inspection, verdict }, index) => (
          <Button
            key={inspection}
            size="compact-sm"
            miw={34}
            variant={inspection === shown?.id ? "filled" : "default"}
            color={verdict === "wrong" ? "red.9" : undefined}
            c={verdict === "wrong" && inspection !== shown?.id ? "red.9" : undefined}
            rightSection={MARKS[verdict]}
            aria-label={`Plan ${index + 1}: ${verdict || "no verdict"}`}
            aria-current={inspection === shown?.id}
            onClick={() => choose(inspection)}
          >
            {index + 1}
          </Button>
        ))}
      </Group>
      {shown && (
        <Comparison
          key={shown.id}
          inspection={shown}
          isOpen={batch.state === "open"}
          onJudged={() => choose(undefined)}
        />
      )}
    </Stack>
  );
}

function Progress({ found: { batch, sample, is_over_limit } }: { found: BatchWithSample }) {
  const conclude = useConclude(batch.id);
  const judged = batch.right + batch.wrong;
  return (
    <Group justify="space-between">
      <div>
        <Title order={2} size="h5" style={{ overflowWrap: "anywhere" }}>
          {count(batch.size, "plan")} from {batch.email}
        </Title>
        <Text component="output" size="sm" c="dimmed">
          {judged} of {batch.state === "open" ? sample.length : batch.sample_size} inspected, {batch.wrong} wrong. The
          batch goes back if more than {percent(batch.most_wrong)} are wrong.
        </Text>
      </div>
      {batch.state === "open" ? (
        <Button
          color={is_over_limit ? "red.9" : undefined}
          disabled={!is_over_limit && judged < sample.length}
          loading={conclude.isPending}
          onClick={() => conclude.mutate()}
        >
          {is_over_limit ? "Return the batch" : "Accept the batch"}
        </Button>
      ) : (
        <StateBadge state={batch.state} />
      )}
    </Group>
  );
}

const sidesOf = ({ machine, corrected }: LabelledPage) => [
  { title: machine ? "The machine's result" : "The machine gave no result", shapes: machine ?? [] },
  { title: "The correction", shapes: corrected },
];

function Comparison({
  inspection,
  isOpen,
  onJudged,
}: {
  inspection: Inspection;
  isOpen: boolean;
  onJudged: () => void;
}) {
  const query = useComparison(inspection.id);
  const judge = useJudge(inspection.id);
  const [note, setNote] = useState(inspection.note);
  if (!query.data) return <Awaited query={query} />;
  const { pages } = query.data;
  if (!pages.length)
    return <Text size="sm">Its owner has withdrawn or replaced this plan. Its verdict still counts.</Text>;
  // The next plan takes this one's place as soon as the verdict is in, so a callback of `mutate` would be dropped.
  const give = (verdict: "right" | "wrong") => judge.mutateAsync({ verdict, note }).then(onJudged, () => {});
  return (
    <>
      <Panes pages={pages} sidesOf={sidesOf} />
      <Text size="sm" c="dimmed">
        The owner vouches for: {nameLayers([...new Set(pages.flatMap((page) => page.layers))])}. What differs is{" "}
        <span style={{ borderBottom: `2px solid ${CHANGED}` }}>outlined in orange</span>.
      </Text>
      {isOpen ? (
        <Group align="end" gap="sm" pos="sticky" bottom={0} bg="white" py="xs">
          <TextInput
            label="If the correction is wrong, tell its owner what to fix"
            flex="1 1 300px"
            maxLength={NOTE_LENGTH}
            value={note}
            onChange={(event) => setNote(event.target.value)}
          />
          <Button
            variant="default"
            c="red.9"
            leftSection={<IconX size={16} />}
            disabled={judge.isPending}
            onClick={() => give("wrong")}
          >
            Wrong
          </Button>
          <Button leftSection={<IconCheck size={16} />} disabled={judge.isPending} onClick={() => give("right")}>
            Right
          </Button>
        </Group>
      ) : (
        note && <Text size="sm">{note}</Text>
      )}
    </>
  );
}

import { Button, Checkbox, Group, Progress, SimpleGrid, Stack, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useState } from "react";

import { count, formatDate } from "../plan/format";
import { isUnderWay, useDataset, useDiscardExport, useStartExport, type DatasetExport } from "./api";
import styles from "./Datasets.module.css";
import { Awaited, Card } from "./parts";

const CONTENTS =
  "Pictures with their plan GeoJSON, masks, COCO files and cases for completion, split for training, validation and testing. It holds no account details.";
const COMMANDS = [
  "tar xf floorsmith-dataset-*.tar",
  "./run train recognition --data floorsmith-dataset --out tuned",
  "./run evaluate floorsmith-dataset --weights tuned/structure.safetensors --against --out report",
  "FLOORSMITH_WEIGHTS=tuned/structure.safetensors ./run",
];

const megabytes = (bytes: number) => `${(bytes / 1e6).toLocaleString("en", { maximumFractionDigits: 1 })} MB`;

export function Exporting() {
  const query = useDataset();
  const start = useStartExport();
  const [hasUnchecked, setHasUnchecked] = useState(false);
  if (!query.data) return <Awaited query={query} />;
  const { checked, unchecked, export: latest } = query.data;
  const total = checked + (hasUnchecked ? unchecked : 0);
  return (
    <Stack gap="lg">
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
        <Card title="New export" about={CONTENTS}>
          <Text size="sm" mb="sm">
            {count(checked, "plan")} passed a second check.
          </Text>
          <Checkbox
            label={`Include ${count(unchecked, "plan")} with no second check`}
            description="For when you are the only admin. Returned plans are never included."
            disabled={!unchecked}
            checked={hasUnchecked}
            onChange={() => setHasUnchecked(!hasUnchecked)}
          />
          <Button
            mt="md"
            disabled={!total || isUnderWay(latest)}
            loading={start.isPending}
            onClick={() => start.mutate(hasUnchecked)}
          >
            Export {count(total, "plan")}
          </Button>
        </Card>
        <Card
          title="Latest export"
          about={latest ? formatDate(latest.created_at) : "There is none. A new one replaces the last."}
        >
          {latest && <Latest latest={latest} />}
        </Card>
      </SimpleGrid>
      <Card
        title="Fine-tune on it"
        about="Train from the shipped weights, compare old and new on the test split, and point the workers at the new ones."
      >
        <div className={styles.commands}>
          {COMMANDS.map((command) => (
            <code key={command}>{command}</code>
          ))}
        </div>
      </Card>
    </Stack>
  );
}

function describe({ state, progress, error, is_downloadable, plan_count, has_unchecked, size }: DatasetExport) {
  if (state === "queued") return "Waiting for a worker…";
  if (state === "running") return `Writing… ${Math.floor(100 * progress)}%`;
  if (state === "failed") return error;
  if (!is_downloadable) return "One of its plans has been withdrawn or deleted since. Export again to leave it out.";
  return `${count(plan_count, "plan")}${has_unchecked ? ", checked or not" : ""} · ${megabytes(size)}`;
}

function Latest({ latest }: { latest: DatasetExport }) {
  const discard = useDiscardExport();
  return (
    <Stack gap="sm">
      <Text component="output" size="sm" c={latest.state === "failed" ? "red.9" : undefined}>
        {describe(latest)}
      </Text>
      {isUnderWay(latest) && <Progress value={100 * latest.progress} aria-label="Export" />}
      <Group gap="sm">
        {latest.is_downloadable && (
          <Button component="a" href="/api/datasets/export/file/" download leftSection={<IconDownload size={18} />}>
            Download
          </Button>
        )}
        <Button variant="default" loading={discard.isPending} onClick={() => discard.mutate()}>
          {isUnderWay(latest) ? "Cancel" : "Delete"}
        </Button>
      </Group>
    </Stack>
  );
}

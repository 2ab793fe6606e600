import { SimpleGrid, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { configQuery } from "../api/session";
import { count } from "../plan/format";
import { useStatistics, type Statistics } from "./api";
import styles from "./Datasets.module.css";
import { Awaited, Card } from "./parts";
import { Bars, figure, Histogram } from "./plots";
import { LAYER_KEYS, LAYERS, percent } from "./words";

const SPLITS = { train: "Training", validation: "Validation", test: "Test" };

export function StatisticsTab() {
  const query = useStatistics();
  const roomStyles = useQuery(configQuery).data?.room_styles;
  if (!query.data) return <Awaited query={query} />;
  const { images, kinds, splits, room_types, sides, plan_sides, fills } = query.data;
  if (!images)
    return <Card title="No statistics yet" about="They appear once a plan has been submitted as reviewed." />;
  const totals = {
    Pictures: images,
    Rooms: kinds.room,
    Walls: kinds.wall,
    "Doors and windows": (kinds.door ?? 0) + (kinds.window ?? 0),
  };
  const rooms = Object.entries(room_types).map(([type, value]) => ({
    name: type === "other" ? "Other" : (roomStyles?.[type]?.name ?? type),
    colour: roomStyles?.[type]?.colour,
    value,
    words: figure(value),
  }));
  const shares = Object.entries(splits[""] ? { ...SPLITS, "": "Left out" } : SPLITS).map(([split, name]) => ({
    name,
    value: splits[split] ?? 0,
    words: figure(splits[split] ?? 0),
  }));
  return (
    <Stack gap="lg">
      <SimpleGrid component="dl" cols={{ base: 2, sm: 4 }} spacing="lg" m={0}>
        {Object.entries(totals).map(([name, value = 0]) => (
          <div key={name} className={styles.card}>
            <Text component="dt" size="sm" c="dimmed">
              {name}
            </Text>
            <Text component="dd" fz={26} fw={650} className="figures">
              {figure(value)}
            </Text>
          </div>
        ))}
      </SimpleGrid>
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
        <Card title="Room types" about="Rooms, where their owner has checked them.">
          <Bars bars={rooms} />
        </Card>
        <Corrections statistics={query.data} />
        <Card title="Resolution of the pictures" about="Pictures, by their longer side in pixels.">
          <Histogram bins={sides} unit=" pixels" />
        </Card>
        <Card title="Resolution of the plans" about="Pictures, by the longer side of the box around the plan.">
          <Histogram bins={plan_sides} unit=" pixels" />
        </Card>
        <Card title="Share of the sheet" about="Pictures, by the percentage that the box around the plan fills.">
          <Histogram bins={fills} unit="%" />
        </Card>
        <Card title="Splits" about="Copies of one picture share a split. One that is like pictures of two is left out.">
          <Bars bars={shares} />
        </Card>
      </SimpleGrid>
    </Stack>
  );
}

function Corrections({ statistics: { versions, images } }: { statistics: Statistics }) {
  const drawn = images - versions.reduce((sum, version) => sum + version.images, 0);
  return (
    <Card
      title="How much users correct"
      about="The share of each layer that was added, removed or altered, by model version."
    >
      <Stack>
        {versions.map(({ version, images: total, untouched, changed }) => (
          <div key={version}>
            <Text size="sm" mb={4}>
              <b>{version || "Unknown version"}</b> · {count(total, "picture")}, {percent(untouched / total)} right as
              they were
            </Text>
            <Bars
              most={100}
              bars={LAYER_KEYS.filter((layer) => layer in changed).map((layer) => ({
                name: LAYERS[layer].name,
                value: changed[layer]!,
                words: percent(changed[layer]! / 100),
              }))}
            />
          </div>
        ))}
        {drawn > 0 && (
          <Text size="sm">{count(drawn, "picture")} had no machine result, and had to be drawn from nothing.</Text>
        )}
      </Stack>
    </Card>
  );
}

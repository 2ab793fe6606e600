import { Alert, Badge, ColorSwatch, Group, Stack, Text, Title, UnstyledButton } from "@mantine/core";
import { IconRulerMeasure } from "@tabler/icons-react";

import type { DrawnFloor, DrawnShape, Project } from "../../api/types";
import { count, formatArea, namePages } from "../../plan/format";
import { useRoomColour } from "../../plan/useRoomColour";
import { SHAPE_COLOURS } from "../palette";
import classes from "./FloorPanel.module.css";

interface Props {
  project: Project;
  floor: DrawnFloor;
  activeRoom: string | undefined;
  onActiveRoom: (id: string | undefined) => void;
}

export function FloorPanel({ project, floor, activeRoom, onActiveRoom }: Props) {
  const colourOf = useRoomColour();
  const isEstimated = floor.scale_source === "estimated";
  const { revision, job } = project;
  return (
    <>
      <Stack p="lg" gap="sm" className={classes.summary}>
        <div>
          <Group justify="space-between">
            <Title order={2} size="sm" fw={500} c="dimmed" lts={0}>
              Net area
            </Title>
            {isEstimated && (
              <Badge variant="light" color="yellow" c="#7a4b00" tt="none" fw={600}>
                Estimated
              </Badge>
            )}
          </Group>
          <Group gap="xs" align="baseline">
            <Text fz={30} fw={650} lts="-0.02em" lh={1.3}>
              {formatArea(floor.square_metres, isEstimated)}
            </Text>
            <Text size="sm" c="dimmed">
              {formatArea(floor.square_metres, isEstimated, "sq ft")}
            </Text>
          </Group>
          {revision && revision.floor_count > 1 && (
            <Text size="sm" c="dimmed">
              {formatArea(revision.square_metres, revision.is_scale_estimated)} on all {revision.floor_count} floors
            </Text>
          )}
        </div>
        {isEstimated && (
          <Alert
            color="yellow"
            p="xs"
            icon={<IconRulerMeasure size={18} color="#7a4b00" />}
            styles={{ icon: { marginRight: 8 } }}
          >
            <Text size="xs">The scale is estimated from door widths. Check areas before you publish.</Text>
          </Alert>
        )}
        {job.skipped_pages.length > 0 && (
          <Alert color="gray" p="xs">
            <Text size="xs">No plan was found on {namePages(job.skipped_pages)}.</Text>
          </Alert>
        )}
        <Group gap="sm">
          <Key kind="wall">Walls</Key>
          <Key kind="door">{count(floor.doors, "door")}</Key>
          <Key kind="window">{count(floor.windows, "window")}</Key>
          {floor.shapes.some((shape) => shape.kind === "railing") && <Key kind="railing">Railings</Key>}
        </Group>
      </Stack>
      <Title order={2} size="sm" fw={600} px="lg" pt="md" pb={6} lts={0}>
        {count(floor.rooms.length, "room")}
      </Title>
      <ul className={classes.rooms} aria-label="Rooms">
        {floor.rooms
          .toSorted((first, second) => second.square_metres - first.square_metres)
          .map((room) => (
            <li key={room.id}>
              <UnstyledButton
                className={classes.room}
                data-active={room.id === activeRoom}
                onMouseEnter={() => onActiveRoom(room.id)}
                onMouseLeave={() => onActiveRoom(undefined)}
                onFocus={() => onActiveRoom(room.id)}
                onBlur={() => onActiveRoom(undefined)}
              >
                <ColorSwatch component="span" color={colourOf(room) ?? "white"} size={16} radius={5} />
                <Text span size="sm" flex={1} truncate>
                  {room.name}
                </Text>
                <Text span size="sm" c="dimmed" className="figures">
                  {formatArea(room.square_metres, isEstimated)}
                </Text>
              </UnstyledButton>
            </li>
          ))}
      </ul>
      <Text size="xs" c="dimmed" px="lg" py="md">
        Areas are measured to the inner faces of the walls. The net area leaves out balconies and garages.
      </Text>
    </>
  );
}

function Key({ kind, children }: { kind: DrawnShape["kind"]; children: string }) {
  const { fill, stroke } = SHAPE_COLOURS[kind];
  return (
    <Group gap={4} fz="xs">
      <span className={classes.key} style={{ background: fill, borderColor: stroke }} />
      {children}
    </Group>
  );
}

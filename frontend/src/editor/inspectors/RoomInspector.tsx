import { Button, Group, Menu, Text } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";

import type { Floor, Room } from "../../api/types";
import { added, find, isInferred, roomName, squareMetres } from "../../plan/document";
import { hasInferredWall, newRoom } from "../../plan/edits/following";
import { styleOf } from "../../plan/edits/openings";
import { mergeRooms, neighboursOf, partsOf, rename, retype } from "../../plan/edits/rooms";
import { rescale } from "../../plan/edits/scale";
import { roomShape, type Face, type RoomShape } from "../../plan/geometry/faces";
import { drawingOf } from "../../plan/geometry/fittings";
import { graphOf } from "../../plan/geometry/graph";
import { minus } from "../../plan/geometry/vectors";
import { stationAt } from "../../plan/geometry/walls";
import { useConfig, useFigures } from "../figures";
import { focusPlan, NAME_FIELD } from "../focus";
import { editFloor } from "../history";
import { select, settledFloor, update, useFloor } from "../store";
import { Choices } from "./Choices";
import { AreaField, Field } from "./fields";

function useRoomTypes() {
  return Object.entries(useConfig().room_styles).map(([type, { name, colour }]) => ({
    value: type as Room["type"],
    label: name,
    colour,
  }));
}

export function SpaceInspector({ face }: { face: Face }) {
  const figures = useFigures(hasInferredWall(useFloor(), face));
  function makeRoom(type: Room["type"]) {
    const room = { ...newRoom(settledFloor(), face), type };
    select(room.id);
    editFloor((floor) => added(floor, "rooms", room));
  }
  return (
    <>
      <Text size="xs" c="dimmed">
        Its {figures.area(face.area)} are not counted. Choose a type to make it a room.
      </Text>
      <Choices label="Room type" options={useRoomTypes()} values={[]} onChoose={makeRoom} />
    </>
  );
}

export function RoomInspector({ rooms }: { rooms: Room[] }) {
  const [floor, config, figures] = [useFloor(), useConfig(), useFigures()];
  const ids = rooms.map(({ id }) => id);
  const shape = rooms.length === 1 ? roomShape(floor, ids[0]) : undefined;
  const types = useRoomTypes();
  return (
    <>
      {shape && (
        <Group gap="xs" align="start" wrap="nowrap">
          <Field
            id={NAME_FIELD}
            label="Name"
            flex={1}
            value={shape.room.name}
            placeholder={roomName(shape.room, config)}
            onCommit={(name) => editFloor((now) => rename(now, shape.room.id, name.trim()))}
          />
          {!isInferred(shape.room) && (
            <AreaField
              label="Area (sets scale)"
              w={112}
              value={figures.area(shape.face.area)}
              onCommit={(area) =>
                editFloor((now) => rescale(now, Math.sqrt(area / squareMetres(now, shape.face.area))))
              }
            />
          )}
        </Group>
      )}
      <Choices
        label="Room type"
        options={types}
        values={rooms.map(({ type }) => type)}
        onChoose={(type) => editFloor((now) => retype(now, ids, type))}
      />
      {shape && <Surroundings floor={floor} shape={shape} />}
    </>
  );
}

function Surroundings({ floor, shape }: { floor: Floor; shape: RoomShape }) {
  const [config, figures, guesses] = [useConfig(), useFigures(), useFigures(true)];
  const figuresFor = (element: Pick<Room, "origin">) => (isInferred(element) ? guesses : figures);
  const neighbours = neighboursOf(floor, shape).map(({ room, face }) => ({
    id: room.id,
    label: `${roomName(room, config)}, ${figuresFor(room).area(face.area)}`,
  }));

  function describe(id: string) {
    const [opening, symbol] = [find(floor, "openings", id), find(floor, "symbols", id)];
    if (symbol) return drawingOf(symbol, config).name;
    const wall = graphOf(floor).walls.get(opening?.wall ?? id)!;
    const { point, direction } = stationAt(wall, wall.length / 2);
    const [x, y] = minus(point, shape.room.anchor);
    const side =
      Math.abs(direction[0]) > Math.abs(direction[1]) ? (y < 0 ? "top" : "bottom") : x < 0 ? "left" : "right";
    return `${opening ? styleOf(opening) : "Wall"}, ${side}, ${figuresFor(opening ?? wall.wall).length(opening?.width ?? wall.length)}`;
  }

  function selectPart(id: string) {
    select(id);
    requestAnimationFrame(focusPlan);
  }

  return (
    <Group gap={6} grow>
      <Picker
        label="Merge with"
        items={neighbours}
        onPick={(id) => editFloor((now) => mergeRooms(now, [shape.room.id, id]))}
      />
      <Picker
        label="Select a part"
        items={[...new Set(partsOf(floor, shape))].map((id) => ({ id, label: describe(id) }))}
        onPick={selectPart}
      />
    </Group>
  );
}

function Picker({
  label,
  items,
  onPick,
}: {
  label: string;
  items: { id: string; label: string }[];
  onPick: (id: string) => void;
}) {
  return (
    <Menu shadow="md" position="top-end">
      <Menu.Target>
        <Button size="xs" variant="default" disabled={!items.length} rightSection={<IconChevronDown size={14} />}>
          {label}
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah="60vh" maw={320} style={{ overflowY: "auto" }}>
        {items.map(({ id, label: name }) => (
          <Menu.Item
            key={id}
            onClick={() => onPick(id)}
            onFocus={() => update({ hovered: id })}
            onPointerEnter={() => update({ hovered: id })}
          >
            {name}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

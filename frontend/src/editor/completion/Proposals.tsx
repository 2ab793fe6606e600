import { ActionIcon, Button, Group, Text, Title } from "@mantine/core";
import { IconCheck, IconX } from "@tabler/icons-react";

import { roomName } from "../../plan/document";
import { accept, reject } from "../../plan/edits/proposals";
import { formatShare } from "../../plan/format";
import type { RoomShape } from "../../plan/geometry/faces";
import { useConfig, useFigures } from "../figures";
import { focusPlan } from "../focus";
import { editFloor } from "../history";
import panel from "../panels/Panel.module.css";
import { RoomRow } from "../panels/RoomRow";

const VERDICTS = [
  { verb: "Accept", Picture: IconCheck, colour: "brand", change: accept },
  { verb: "Reject", Picture: IconX, colour: "red.9", change: reject },
];

/** The likeliest first. */
export function Proposals({ rooms }: { rooms: RoomShape[] }) {
  const [config, guesses] = [useConfig(), useFigures(true)];

  function acceptAll() {
    editFloor((floor) =>
      accept(
        floor,
        rooms.map(({ room }) => room.id),
      ),
    );
    focusPlan();
  }

  return (
    <div>
      <Group justify="space-between" gap={4} mb={8}>
        <Title order={3} size="xs" fz={13} lts={0}>
          Proposed rooms
        </Title>
        <Button size="compact-xs" h={26} px={10} onClick={acceptAll}>
          Accept all
        </Button>
      </Group>
      <ul className={panel.list} style={{ marginBottom: 2 }} aria-label="Proposals">
        {rooms
          .toSorted((a, b) => (b.room.confidence ?? 0) - (a.room.confidence ?? 0))
          .map(({ room, face }, place) => (
            <RoomRow
              // By its place, so that the focus passes to the next room's button.
              key={place}
              id={room.id}
              face={face}
              name={roomName(room, config)}
              figure={guesses.area(face.area)}
              colour={config.room_styles[room.type]!.colour}
              status={room.confidence === null ? "" : formatShare(room.confidence)}
            >
              {VERDICTS.map(({ verb, Picture, colour, change }) => (
                <ActionIcon
                  key={verb}
                  variant="subtle"
                  color={colour}
                  title={verb}
                  aria-label={`${verb} ${roomName(room, config)}`}
                  onClick={() => editFloor((floor) => change(floor, [room.id]))}
                >
                  <Picture size={17} />
                </ActionIcon>
              ))}
            </RoomRow>
          ))}
      </ul>
      <Text size="xs" c="dimmed">
        Accepting keeps a room, but does not measure it.
      </Text>
    </div>
  );
}

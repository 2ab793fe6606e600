import { Text, UnstyledButton } from "@mantine/core";

import type { Project, Room } from "../../api/types";
import { added, roomName } from "../../plan/document";
import { newRoom } from "../../plan/edits/following";
import { namePages } from "../../plan/format";
import { facesIn, roomsOf, type Face } from "../../plan/geometry/faces";
import { graphOf } from "../../plan/geometry/graph";
import { isInBox } from "../../plan/geometry/vectors";
import { zoomTo } from "../camera";
import { useConfig, useFigures } from "../figures";
import { editFloor } from "../history";
import { editor, select, useEditor, useFloor } from "../store";
import { toScreen } from "../viewport";
import classes from "./Panel.module.css";

const SMALLEST_SPACE_SQUARE_METRES = 0.3;

function show(room: Room, face: Face, isAdding: boolean) {
  const { view, size, selection } = editor();
  select(...new Set([...(isAdding ? selection : []), room.id]));
  if (!isInBox([0, 0, size.width, size.height], toScreen(view, room.anchor))) zoomTo(face.box);
}

function makeRoom(face: Face) {
  const room = newRoom(face);
  editFloor((floor) => added(floor, "rooms", room));
  show(room, face, false);
}

export function RoomsTab({ project: { job } }: { project: Project }) {
  const [floor, config, figures] = [useFloor(), useConfig(), useFigures()];
  const selection = useEditor((state) => state.selection);
  const rooms = roomsOf(floor).toSorted((a, b) => b.face.area - a.face.area);
  const claimed = new Set(rooms.map(({ face }) => face));
  const spaces = facesIn(graphOf(floor)).filter(
    (face) => !claimed.has(face) && face.area * floor.scale.metres_per_unit ** 2 > SMALLEST_SPACE_SQUARE_METRES,
  );
  return (
    <>
      <ul className={classes.list} aria-label="Rooms">
        {rooms.map(({ room, face }) => (
          <li key={room.id}>
            <UnstyledButton
              className={classes.room}
              aria-pressed={selection.includes(room.id)}
              onClick={(event) => show(room, face, event.shiftKey)}
            >
              <span className={classes.swatch} style={{ background: config.room_styles[room.type]!.colour }} />
              <Text span size="sm" flex={1} truncate>
                {roomName(room, config)}
              </Text>
              <Text span size="sm" c="dimmed" className="figures">
                {figures.area(face.area)}
              </Text>
            </UnstyledButton>
          </li>
        ))}
      </ul>
      <div className={classes.list}>
        {spaces.map((face) => (
          <UnstyledButton
            key={face.walls.join()}
            className={classes.room}
            fz="xs"
            c="brand"
            onClick={() => makeRoom(face)}
          >
            Count an empty space of {figures.area(face.area)} as a room
          </UnstyledButton>
        ))}
      </div>
      <Text size="xs" c="dimmed">
        {rooms.length
          ? "Areas are measured to the inner faces of the walls. The net area leaves out balconies and garages."
          : "Any space that walls close becomes a room."}
        {job?.skipped_pages.length ? ` No plan was found on ${namePages([...job.skipped_pages])}.` : ""}
      </Text>
    </>
  );
}

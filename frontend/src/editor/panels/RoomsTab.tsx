import { Text } from "@mantine/core";

import type { Project } from "../../api/types";
import { isInferred, roomName } from "../../plan/document";
import { hasInferredWall } from "../../plan/edits/following";
import { emptySpaces, idOfSpace } from "../../plan/edits/rooms";
import { count, namePages } from "../../plan/format";
import { roomsOf } from "../../plan/geometry/faces";
import { Invitation } from "../completion/Invitation";
import { useConfig, useFigures } from "../figures";
import { useFloor } from "../store";
import classes from "./Panel.module.css";
import { RoomRow } from "./RoomRow";

export function RoomsTab({ project: { job } }: { project: Project }) {
  const [floor, config, figures, guesses] = [useFloor(), useConfig(), useFigures(), useFigures(true)];
  const rooms = roomsOf(floor).toSorted(
    (a, b) => Number(isInferred(a.room)) - Number(isInferred(b.room)) || b.face.area - a.face.area,
  );
  const spaces = emptySpaces(floor).sort((a, b) => b.area - a.area);
  return (
    <>
      {rooms.length > 0 && <Invitation />}
      <ul className={classes.list} aria-label="Rooms">
        {rooms.map(({ room, face }) => (
          <RoomRow
            key={room.id}
            id={room.id}
            face={face}
            figure={(isInferred(room) ? guesses : figures).area(face.area)}
            status={isInferred(room) ? (room.is_proposed ? "proposed" : "inferred") : undefined}
            name={roomName(room, config)}
            colour={config.room_styles[room.type]!.colour}
          />
        ))}
      </ul>
      {spaces.length > 0 && (
        <details className={classes.spaces}>
          <summary>{count(spaces.length, "empty space")}, not counted</summary>
          <ul className={classes.list}>
            {spaces.map((face) => (
              <RoomRow
                key={idOfSpace(face)}
                id={idOfSpace(face)}
                face={face}
                figure={(hasInferredWall(floor, face) ? guesses : figures).area(face.area)}
                name="Empty space"
                colour="white"
              />
            ))}
          </ul>
        </details>
      )}
      <Text size="xs" c="dimmed">
        {rooms.length
          ? "Areas are measured to the inner faces of the walls. The net area leaves out balconies, garages and inferred rooms."
          : "Any space that walls close becomes a room."}
        {job?.skipped_pages.length ? ` No plan was found on ${namePages([...job.skipped_pages])}.` : ""}
      </Text>
    </>
  );
}

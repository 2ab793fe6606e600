import { Text, UnstyledButton } from "@mantine/core";
import { memo, type MouseEvent } from "react";

import type { Project } from "../../api/types";
import { layerOf, roomName } from "../../plan/document";
import { emptySpaces, idOfSpace } from "../../plan/edits/rooms";
import { count, namePages } from "../../plan/format";
import { roomsOf, type Face } from "../../plan/geometry/faces";
import { isInBox, middleOfBox } from "../../plan/geometry/vectors";
import { zoomTo } from "../camera";
import { useConfig, useFigures } from "../figures";
import { editor, select, settledFloor, useEditor, useFloor } from "../store";
import { toScreen } from "../viewport";
import classes from "./Panel.module.css";

export function RoomsTab({ project: { job } }: { project: Project }) {
  const [floor, config, figures] = [useFloor(), useConfig(), useFigures()];
  const rooms = roomsOf(floor).toSorted((a, b) => b.face.area - a.face.area);
  const spaces = emptySpaces(floor).sort((a, b) => b.area - a.area);
  return (
    <>
      <ul className={classes.list} aria-label="Rooms">
        {rooms.map(({ room, face }) => (
          <Row
            key={room.id}
            id={room.id}
            face={face}
            area={figures.area(face.area)}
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
              <Row
                key={idOfSpace(face)}
                id={idOfSpace(face)}
                face={face}
                area={figures.area(face.area)}
                name="Empty space"
                colour="white"
              />
            ))}
          </ul>
        </details>
      )}
      <Text size="xs" c="dimmed">
        {rooms.length
          ? "Areas are measured to the inner faces of the walls. The net area leaves out balconies and garages."
          : "Any space that walls close becomes a room."}
        {job?.skipped_pages.length ? ` No plan was found on ${namePages([...job.skipped_pages])}.` : ""}
      </Text>
    </>
  );
}

interface RowProps {
  id: string;
  face: Face;
  name: string;
  area: string;
  colour: string;
}

/** Memoised, since the 3D view's request waits for this list after each gesture. */
const Row = memo(function Row({ id, face, name, area, colour }: RowProps) {
  const isSelected = useEditor((state) => state.selection.includes(id));

  function show({ shiftKey }: MouseEvent) {
    const { view, size, selection } = editor();
    const kept = shiftKey ? [...selection, id].filter((one) => layerOf(settledFloor(), one)) : [id];
    select(...new Set(kept));
    if (!isInBox([0, 0, size.width, size.height], toScreen(view, middleOfBox(face.box)))) zoomTo(face.box);
  }

  return (
    <li>
      <UnstyledButton className={classes.room} aria-pressed={isSelected} onClick={show}>
        <span className={classes.swatch} style={{ background: colour }} />
        <Text span size="sm" flex={1} truncate>
          {name}
        </Text>
        <Text span size="sm" c="dimmed" className="figures">
          {area}
        </Text>
      </UnstyledButton>
    </li>
  );
});

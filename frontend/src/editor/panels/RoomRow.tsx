import { Text, UnstyledButton } from "@mantine/core";
import { memo, type MouseEvent, type ReactNode } from "react";

import { layerOf } from "../../plan/document";
import type { Face } from "../../plan/geometry/faces";
import { isInBox, middleOfBox } from "../../plan/geometry/vectors";
import { zoomTo } from "../camera";
import { editor, select, settledFloor, useEditor } from "../store";
import { toScreen } from "../viewport";
import classes from "./Panel.module.css";

interface RowProps {
  id: string;
  face: Face;
  name: string;
  figure: string;
  colour: string;
  /** Said of an inferred room, which is hatched. */
  status?: string;
  children?: ReactNode;
}

/** Memoised, since the 3D view's request waits for this list after each gesture. */
export const RoomRow = memo(function RoomRow({ id, face, name, figure, colour, status, children }: RowProps) {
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
        <span className={classes.swatch} style={{ backgroundColor: colour }} data-inferred={status !== undefined} />
        <Text span size="sm" flex={1} truncate>
          {name}
          {status && (
            <Text span size="xs" c="dimmed">
              {" "}
              {status}
            </Text>
          )}
        </Text>
        <Text span size="sm" c="dimmed" className="figures">
          {figure}
        </Text>
      </UnstyledButton>
      {children}
    </li>
  );
});

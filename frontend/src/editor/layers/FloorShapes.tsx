import Konva from "konva";
import { memo } from "react";
import { Group, Path } from "react-konva";

import type { DrawnFloor } from "../../api/types";
import { useRoomColour } from "../../plan/useRoomColour";
import { ACCENT } from "../../theme";
import { SHAPE_COLOURS } from "../palette";

interface Props {
  floor: DrawnFloor;
  activeRoom: string | undefined;
  onActiveRoom: (id: string | undefined) => void;
}

const CRISP = { strokeScaleEnabled: false, perfectDrawEnabled: false, fillRule: "evenodd" } as const;

export const FloorShapes = memo(function FloorShapes({ floor, activeRoom, onActiveRoom }: Props) {
  const colourOf = useRoomColour();
  const [a, b, d, e, x0, y0] = floor.to_page;
  const active = floor.rooms.find((room) => room.id === activeRoom);
  return (
    <Group {...new Konva.Transform([a, d, b, e, x0, y0]).decompose()}>
      {floor.rooms.map((room) => (
        <Path
          key={room.id}
          data={room.path}
          fill={colourOf(room)}
          opacity={0.55}
          onPointerEnter={() => onActiveRoom(room.id)}
          onTap={() => onActiveRoom(room.id)}
          onMouseLeave={() => onActiveRoom(undefined)}
          {...CRISP}
        />
      ))}
      <Group listening={false}>
        {active && <Path data={active.path} fill={ACCENT} opacity={0.22} {...CRISP} />}
        {floor.shapes.map((shape, index) => (
          <Path
            key={index}
            data={shape.path}
            fill={shape.is_filled ? SHAPE_COLOURS[shape.kind].fill : undefined}
            stroke={SHAPE_COLOURS[shape.kind].stroke}
            strokeWidth={shape.kind === "wall" ? 0.5 : 1.4}
            dash={shape.is_dashed ? [5, 4] : undefined}
            {...CRISP}
          />
        ))}
      </Group>
    </Group>
  );
});

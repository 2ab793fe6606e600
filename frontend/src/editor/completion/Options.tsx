import { Text, UnstyledButton } from "@mantine/core";

import type { Floor } from "../../api/types";
import { areaOfRooms, isInferred, proposedRooms } from "../../plan/document";
import { count, formatArea } from "../../plan/format";
import { roomsOf } from "../../plan/geometry/faces";
import { graphOf } from "../../plan/geometry/graph";
import { boxAround, placeOf, type Box } from "../../plan/geometry/vectors";
import { useConfig, useUnits } from "../figures";
import { canChoose, choose, type Run } from "./completing";
import classes from "./Completion.module.css";

export function Options({ run, floor }: { run: Run; floor: Floor }) {
  const units = useUnits();
  const { options } = run;
  if (!options?.length || !canChoose(run, floor)) return null;
  const box = boxAround(options.flatMap((option) => option.floor.nodes.map(placeOf)));
  const unmet = options.find((option) => option.floor === floor)?.unmetHints ?? [];
  return (
    <>
      <fieldset className={classes.options} aria-label="Alternatives">
        {options.map((option, index) => {
          const rooms = proposedRooms(option.floor);
          return (
            <UnstyledButton
              key={index}
              className={classes.option}
              aria-pressed={option.floor === floor}
              onClick={() => choose(option)}
            >
              <Thumbnail floor={option.floor} box={box} />
              <b>+ {count(rooms.length, "room")}</b>
              {formatArea(areaOfRooms(option.floor, rooms), true, units)}
            </UnstyledButton>
          );
        })}
      </fieldset>
      {unmet.length > 0 && (
        <Text className={classes.unmet} size="xs">
          <b>This one misses a hint.</b> {unmet.join(" ")}
        </Text>
      )}
    </>
  );
}

function Thumbnail({ floor, box: [left, top, right, bottom] }: { floor: Floor; box: Box }) {
  const { room_styles, materials } = useConfig();
  const shapes = graphOf(floor).shapes;
  return (
    <svg viewBox={[left, top, right - left, bottom - top].join(" ")} overflow="visible" aria-hidden>
      {roomsOf(floor).map(({ room, face }) => (
        <polygon key={room.id} points={face.polygon[0].join(" ")} fill={room_styles[room.type]!.colour} />
      ))}
      {[true, false].map((isGuess) => (
        <path
          key={String(isGuess)}
          d={shapes
            .flatMap(({ wall, points }) => (isInferred(wall) === isGuess ? `M${points.join(" ")}` : []))
            .join("")}
          fill="none"
          stroke={materials[isGuess ? "inferred_wall" : "wall"]!.drawn}
          strokeWidth={1.5}
          strokeLinecap="square"
          vectorEffect="non-scaling-stroke"
        />
      ))}
    </svg>
  );
}

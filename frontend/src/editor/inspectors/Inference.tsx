import { Group, Stack, Text } from "@mantine/core";

import type { Room } from "../../api/types";
import { isTyped, mainSides } from "../../plan/edits/measuring";
import { formatShare } from "../../plan/format";
import { roomShape, type RoomShape } from "../../plan/geometry/faces";
import { distance, type Segment } from "../../plan/geometry/vectors";
import { VERDICTS } from "../actions/selection";
import { useFigures } from "../figures";
import { editFloor } from "../history";
import { resizeInferred, typedKey, whyNotResized } from "../lengths";
import { useEditor, useFloor } from "../store";
import { ActionButtons } from "./ActionButtons";
import { LengthField } from "./fields";

function describe({ is_proposed, confidence }: Room) {
  const likelihood = confidence === null ? "" : `, ${formatShare(confidence)} likely`;
  return `${is_proposed ? "Proposed" : "Inferred"}${likelihood}. Not measured until you type both its sizes, or mark it.`;
}

/** For a selection that holds something inferred. */
export function Inference({ rooms, isOne }: { rooms: Room[]; isOne: boolean }) {
  const floor = useFloor();
  const shape = isOne ? roomShape(floor, rooms[0]?.id) : undefined;
  return (
    <Stack gap={6}>
      <Text size="xs" c="dimmed">
        {shape ? describe(shape.room) : isOne ? "Inferred, not measured." : "Some of this is inferred, not measured."}
      </Text>
      <ActionButtons actions={VERDICTS} main={VERDICTS.accept} />
      {shape && <TrueSizes shape={shape} />}
    </Stack>
  );
}

/** A guess is not filled in, or a stray Enter would pass it as measured. */
function TrueSizes({ shape: { room, face } }: { shape: RoomShape }) {
  const [floor, guesses] = [useFloor(), useFigures(true)];
  const typed = useEditor((state) => state.typedSizes[typedKey(floor, room.id)]) ?? [];

  function resize(side: Segment, amount: number) {
    const resized = resizeInferred(floor, room.id, side, amount);
    return resized ? editFloor(() => resized) : whyNotResized({ isInferred: true });
  }

  return (
    <Group gap="xs" grow align="start">
      {mainSides(face).map((side, index) => (
        <LengthField
          key={index}
          label={index ? "Measured depth" : "Measured width"}
          amount={isTyped(floor, side, typed) ? distance(...side) : undefined}
          placeholder={guesses.length(distance(...side))}
          onCommit={(amount) => resize(side, amount)}
        />
      ))}
    </Group>
  );
}

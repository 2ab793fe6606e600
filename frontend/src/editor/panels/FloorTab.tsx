import { Button, Group, SimpleGrid, Stack, Switch } from "@mantine/core";
import {
  IconArrowDown,
  IconArrowUp,
  IconCrop,
  IconRotateClockwise,
  IconStack2,
  IconTrash,
  type Icon,
} from "@tabler/icons-react";

import type { Project } from "../../api/types";
import { floorName } from "../../plan/document";
import { moveFloor, pinned, turnFloor } from "../../plan/edits/floors";
import { formatLength } from "../../plan/format";
import { isActive } from "../../plan/stages";
import { readLength } from "../amounts";
import { fitView } from "../camera";
import { useUnits } from "../figures";
import { editFloor, editPlan } from "../history";
import { Field } from "../inspectors/fields";
import { update, useEditor, useFloor } from "../store";
import { pickTool } from "../tools";

export function FloorTab({ project }: { project: Project }) {
  const [floor, units] = [useFloor(), useUnits()];
  const floors = useEditor((state) => state.settled.floors);
  const isGhostShown = useEditor((state) => state.isGhostShown);
  const index = floors.indexOf(floor);

  function setCeiling(text: string) {
    const metres = readLength(text, units, { most: 20 });
    if (typeof metres === "string") return metres;
    return metres < 1 ? "That is too low for a ceiling." : editFloor((now) => ({ ...now, ceiling_metres: metres }));
  }

  function turn() {
    editFloor(turnFloor);
    fitView();
  }

  const move = (step: number) => () => editPlan((plan) => moveFloor(pinned(plan), index, index + step));
  const remove = () => editPlan((plan) => ({ ...plan, floors: plan.floors.toSpliced(index, 1) }));
  return (
    <Stack gap="sm" key={floor.id}>
      <Group gap="xs" grow align="start">
        <Field
          label="Floor name"
          value={floor.name}
          placeholder={floorName(floor, index)}
          onCommit={(name) => editFloor((now) => ({ ...now, name: name.trim() }))}
        />
        <Field label="Ceiling height" value={formatLength(floor.ceiling_metres, false, units)} onCommit={setCeiling} />
      </Group>
      <SimpleGrid cols={2} spacing={6} verticalSpacing={6}>
        <Command icon={IconArrowUp} label="Move up" can={index < floors.length - 1} run={move(1)} />
        <Command icon={IconArrowDown} label="Move down" can={index > 0} run={move(-1)} />
        <Command icon={IconStack2} label="Line up floors" can={floors.length > 1} run={() => pickTool("align")} />
        <Command icon={IconRotateClockwise} label="Turn floor" can run={turn} />
      </SimpleGrid>
      {index > 0 && (
        <Switch
          size="xs"
          label="Show the floor below"
          checked={isGhostShown}
          onChange={() => update({ isGhostShown: !isGhostShown })}
        />
      )}
      {floor.source && (
        <Command
          icon={IconCrop}
          label="Crop or rotate, and recognise again"
          can={!isActive(project.job)}
          run={() => update({ dialog: "crop" })}
        />
      )}
      <Command icon={IconTrash} label="Delete this floor" can={floors.length > 1} run={remove} />
    </Stack>
  );
}

function Command({ icon: Picture, label, can, run }: { icon: Icon; label: string; can: boolean; run: () => void }) {
  return (
    <Button
      size="xs"
      px={8}
      variant="default"
      disabled={!can}
      leftSection={<Picture size={15} stroke={1.7} />}
      onClick={run}
    >
      {label}
    </Button>
  );
}

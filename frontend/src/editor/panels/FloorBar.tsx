import { Button, Group, Menu, SegmentedControl } from "@mantine/core";
import { useFileDialog, useMediaQuery } from "@mantine/hooks";
import { IconFile, IconFolders, IconPlus, IconSquare } from "@tabler/icons-react";

import { useAddFile } from "../../api/plans";
import type { Project } from "../../api/types";
import { floorName } from "../../plan/document";
import { addBlankFloor, MAX_FLOORS } from "../../plan/edits/floors";
import { isActive } from "../../plan/stages";
import { showFloor } from "../camera";
import { editPlan } from "../history";
import { editor, update, useEditor, type EditorState } from "../store";
import { NARROW, pickTool } from "../tools";
import classes from "../Workspace.module.css";

const LAYOUTS = [
  { value: "2d", label: "2D" },
  { value: "both", label: "2D + 3D" },
  { value: "3d", label: "3D" },
];

function addBlank() {
  editPlan(addBlankFloor);
  showFloor(editor().settled.floors.at(-1)!.id);
  pickTool("room");
}

export function FloorBar({ project }: { project: Project }) {
  const floors = useEditor((state) => state.settled.floors);
  const floorId = useEditor((state) => state.floorId);
  const layout = useEditor((state) => state.layout);
  const isNarrow = useMediaQuery(NARROW);
  const addFile = useAddFile(project.id);
  const picker = useFileDialog({
    multiple: false,
    resetOnOpen: true,
    onChange: (files) => files?.[0] && addFile.mutate(files[0]),
  });
  return (
    <div className={classes.floorBar}>
      <Group component="nav" aria-label="Floors" gap={2} wrap="nowrap" p={3} style={{ overflowX: "auto" }}>
        {floors.map((floor, index) => (
          <Button
            key={floor.id}
            size="compact-sm"
            h={30}
            px="sm"
            maw={200}
            flex="none"
            variant={floor.id === floorId ? "light" : "subtle"}
            color={floor.id === floorId ? "brand" : "dark"}
            aria-current={floor.id === floorId}
            onClick={() => showFloor(floor.id)}
          >
            {floorName(floor, index)}
          </Button>
        ))}
      </Group>
      <Menu position="bottom-start" shadow="md">
        <Menu.Target>
          <Button
            size="compact-sm"
            h={30}
            fw={500}
            flex="none"
            variant="subtle"
            color="dark"
            leftSection={<IconPlus size={15} />}
            loading={addFile.isPending}
            disabled={floors.length >= MAX_FLOORS}
          >
            Add floor
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<IconSquare size={16} />} onClick={addBlank}>
            Blank
          </Menu.Item>
          <Menu.Item leftSection={<IconFile size={16} />} disabled={isActive(project.job)} onClick={picker.open}>
            From a file
          </Menu.Item>
          <Menu.Item leftSection={<IconFolders size={16} />} onClick={() => update({ dialog: "merge" })}>
            From another project
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <SegmentedControl
        size="xs"
        ml="auto"
        flex="none"
        aria-label="View"
        data={LAYOUTS.filter(({ value }) => value !== "both" || !isNarrow || layout === "both")}
        value={layout}
        onChange={(value) => update({ layout: value as EditorState["layout"] })}
      />
    </div>
  );
}

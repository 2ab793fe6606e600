import { Button, Group, Text } from "@mantine/core";

import classes from "../Canvas.module.css";
import { useEditor } from "../store";
import { pickTool, TOOLS } from "../tools";
import { DoubtCard } from "./DoubtCard";

export function Prompts() {
  const tool = useEditor((state) => state.tool);
  const isChecking = useEditor((state) => state.doubt !== undefined);
  const { hint } = TOOLS[tool];
  return (
    <div className={classes.prompts}>
      {isChecking && <DoubtCard />}
      {tool === "align" ? (
        <Group className={classes.floating} gap="sm">
          <Text size="sm">{hint}</Text>
          <Button size="xs" onClick={() => pickTool("select")}>
            Done
          </Button>
        </Group>
      ) : (
        hint && <output className={classes.hint}>{hint}</output>
      )}
    </div>
  );
}

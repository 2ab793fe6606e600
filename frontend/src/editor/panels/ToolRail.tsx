import { Tooltip, UnstyledButton } from "@mantine/core";

import { TOOL_ACTIONS } from "../actions/general";
import classes from "../Canvas.module.css";
import { useEditor } from "../store";
import { tipOf } from "./ActionButton";

export function ToolRail() {
  const tool = useEditor((state) => state.tool);
  return (
    <div className={`${classes.floating} ${classes.rail}`} role="toolbar" aria-label="Tools">
      {TOOL_ACTIONS.map((action) => (
        <Tooltip key={action.name} label={tipOf(action)} position="right" openDelay={500}>
          <UnstyledButton className={classes.tool} aria-pressed={tool === action.name} onClick={action.run}>
            <action.icon size={20} stroke={1.6} />
            {action.label}
          </UnstyledButton>
        </Tooltip>
      ))}
    </div>
  );
}

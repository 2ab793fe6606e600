import { ActionIcon, Tooltip, type ActionIconProps } from "@mantine/core";
import type { ComponentProps } from "react";

import { applies, nameKeys, type Action } from "../actions/action";
import { useEditor } from "../store";

export const tipOf = ({ label, keys }: Pick<Action, "label" | "keys">) =>
  keys ? `${label} (${nameKeys(keys[0]!)})` : label;

export function ActionButton({ action, ...props }: { action: Action } & ActionIconProps & ComponentProps<"button">) {
  const isEnabled = useEditor(() => applies(action));
  const Picture = action.icon!;
  return (
    <Tooltip label={tipOf(action)} openDelay={400}>
      <ActionIcon
        variant="subtle"
        color="dark"
        size="lg"
        bg={isEnabled ? undefined : "none"}
        aria-label={action.label}
        disabled={!isEnabled}
        onClick={action.run}
        {...props}
      >
        <Picture size={19} stroke={1.7} />
      </ActionIcon>
    </Tooltip>
  );
}

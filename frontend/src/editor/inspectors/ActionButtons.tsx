import { Button, Group } from "@mantine/core";

import { applies, type Action } from "../actions/action";
import { tipOf } from "../panels/ActionButton";

/** Those of the actions that apply. */
export function ActionButtons({ actions, main }: { actions: Record<string, Action>; main?: Action }) {
  return (
    <Group gap={6}>
      {Object.values(actions)
        .filter(applies)
        .map((action) => (
          <Button
            key={action.label}
            size="xs"
            px={9}
            variant={action === main ? "filled" : "default"}
            title={tipOf(action)}
            leftSection={action.icon && <action.icon size={15} stroke={1.7} />}
            onClick={action.run}
          >
            {action.label}
          </Button>
        ))}
    </Group>
  );
}

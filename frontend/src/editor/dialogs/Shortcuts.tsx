import { Group, Kbd, SimpleGrid, Text, Title } from "@mantine/core";

import { nameKeys, type Action } from "../actions/action";
import { GENERAL, TOOL_ACTIONS } from "../actions/general";
import { CLIPBOARD, SHAPING, VERDICTS } from "../actions/selection";

const gesture = (label: string, keys: string) => ({ label, keys: [keys] });

const GROUPS: Record<string, Pick<Action, "label" | "keys">[]> = {
  Tools: [
    ...TOOL_ACTIONS,
    gesture("Move freely, with no snapping", "alt+drag"),
    gesture("Pan", "space+drag"),
    gesture("See the original", "hold+c"),
  ],
  Selection: [
    ...Object.values(SHAPING),
    ...Object.values(VERDICTS),
    gesture("Nudge 1 cm", "arrows"),
    gesture("Nudge 10 cm", "shift+arrows"),
    gesture("Select several", "shift+click"),
  ],
  General: [...Object.values(GENERAL), ...Object.values(CLIPBOARD)],
};

export function Shortcuts() {
  return (
    <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="xl">
      {Object.entries(GROUPS).map(([title, actions]) => (
        <section key={title}>
          <Title order={3} size="sm" mb={6}>
            {title}
          </Title>
          {actions.map(({ label, keys }) => (
            <Group key={label} justify="space-between" wrap="nowrap" gap="xs" py={3}>
              <Text size="sm">{label}</Text>
              <Kbd size="xs" className="figures">
                {nameKeys(keys![0]!)}
              </Kbd>
            </Group>
          ))}
        </section>
      ))}
    </SimpleGrid>
  );
}

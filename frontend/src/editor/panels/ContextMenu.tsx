import { Menu, Text } from "@mantine/core";

import { applies, nameKeys, type Action } from "../actions/action";
import { GENERAL } from "../actions/general";
import { CLIPBOARD, SHAPING, VERDICTS } from "../actions/selection";
import { focusPlan } from "../focus";
import { editor, update, useEditor } from "../store";
import { toScreen } from "../viewport";

const ACTIONS: Action[] = [
  ...Object.values(VERDICTS),
  ...Object.values(SHAPING),
  ...Object.values(CLIPBOARD),
  GENERAL.selectAll,
  GENERAL.fit,
];

function close() {
  update({ menuAt: undefined });
  focusPlan();
}

export function ContextMenu() {
  const at = useEditor((state) => state.menuAt);
  if (!at) return null;
  const [left, top] = toScreen(editor().view, at);
  return (
    <Menu
      key={at.join()}
      opened
      onClose={close}
      position="right-start"
      offset={4}
      shadow="md"
      width={210}
      clickOutsideEvents={["pointerdown"]}
    >
      <Menu.Target>
        <button
          aria-label="Actions"
          tabIndex={-1}
          style={{ position: "absolute", left, top, width: 0, height: 0, padding: 0, border: 0 }}
        />
      </Menu.Target>
      <Menu.Dropdown onContextMenu={(event) => event.preventDefault()}>
        {ACTIONS.filter(applies).map(({ label, icon: Picture, keys, run }) => (
          <Menu.Item
            key={label}
            onClick={run}
            leftSection={Picture && <Picture size={16} />}
            rightSection={
              <Text size="xs" c="dimmed" aria-hidden>
                {nameKeys(keys![0]!)}
              </Text>
            }
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

import { Group, Text } from "@mantine/core";
import { IconAlertTriangle, IconCloudCheck, IconCloudOff, IconCloudUp, IconHistory } from "@tabler/icons-react";

import { GENERAL } from "../actions/general";
import type { SaveState } from "../saving/autosave";
import { update, useEditor } from "../store";
import { ActionButton } from "./ActionButton";

const HISTORY = { label: "History", icon: IconHistory, run: () => update({ dialog: "history" }) };

function describe(save: SaveState) {
  if (save.status === "saved") return { icon: IconCloudCheck, words: "Saved" };
  if (save.status === "saving") return { icon: IconCloudUp, words: "Saving…" };
  if (save.status === "offline")
    return {
      icon: IconCloudOff,
      words: save.isKept ? "Kept on this device" : "Not saved: keep this tab open",
      isBad: true,
    };
  return { icon: IconAlertTriangle, words: "Not saved", isBad: true };
}

export function HeaderActions() {
  const { icon: Picture, words, isBad } = describe(useEditor((state) => state.save));
  return (
    <Group gap={2} wrap="nowrap">
      <Group component="output" aria-label="Save state" gap={5} mr="xs" wrap="nowrap" c={isBad ? "red.9" : "dimmed"}>
        <Picture size={17} stroke={1.7} />
        <Text size="xs" className="figures">
          {words}
        </Text>
      </Group>
      <ActionButton action={GENERAL.undo} />
      <ActionButton action={GENERAL.redo} />
      <ActionButton action={HISTORY} />
      <ActionButton action={GENERAL.shortcuts} visibleFrom="sm" />
    </Group>
  );
}

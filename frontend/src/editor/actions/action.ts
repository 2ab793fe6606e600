import type { Icon } from "@tabler/icons-react";

export interface Action {
  label: string;
  icon?: Icon;
  /** As `mod+shift+z`. The first is the one that is shown. */
  keys?: string[];
  /** Whether it applies now. */
  when?: () => unknown;
  run: () => void;
}

export const applies = (action: Action) => !action.when || Boolean(action.when());

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
const KEY_NAMES: Record<string, string> = {
  mod: IS_APPLE ? "⌘" : "Ctrl",
  alt: IS_APPLE ? "⌥" : "Alt",
  escape: "Esc",
  delete: "Del",
};

export function nameKeys(keys: string) {
  return keys
    .split(/\+(?=.)/)
    .map((key) => KEY_NAMES[key] ?? key[0]!.toUpperCase() + key.slice(1))
    .join(" ");
}

/** Shift is part of a symbol such as `?`, so it counts only with letters and named keys. */
export function keysOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent) {
  // On a keyboard with another alphabet, a key's place stands for its Latin letter.
  const name = (key > "\u024f" && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
  return `${ctrlKey || metaKey ? "mod+" : ""}${shiftKey && /^[a-z]/.test(name) ? "shift+" : ""}${name}`;
}

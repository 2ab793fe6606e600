/** Edits that the server has not confirmed, kept in the browser. Each tab has its own, so none overwrites another's. */

import type { Plan, SaveKind } from "../../api/types";

export interface Draft {
  plan: Plan;
  kind: SaveKind;
  base: number;
  /** Those of the saves that were sent on this base. One may have arrived although its reply did not. */
  tokens: string[];
}

export const randomToken = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

const prefixOf = (project: string) => `floorsmith.draft.${project}.`;

function ownKey(project: string) {
  const tab = sessionStorage.getItem("floorsmith.tab") ?? randomToken();
  sessionStorage.setItem("floorsmith.tab", tab);
  return prefixOf(project) + tab;
}

/** False where storage is full or switched off. */
export function keepDraft(project: string, draft: Draft | undefined) {
  try {
    if (draft) localStorage.setItem(ownKey(project), JSON.stringify(draft));
    else localStorage.removeItem(ownKey(project));
    return true;
  } catch {
    return false;
  }
}

/** This tab's, or else one that another tab has left behind, which becomes this tab's. */
export function takeDraft(project: string): Draft | undefined {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefixOf(project)));
    const key = keys.includes(ownKey(project)) ? ownKey(project) : keys[0];
    if (!key) return undefined;
    const draft: Draft = JSON.parse(localStorage.getItem(key)!);
    localStorage.removeItem(key);
    keepDraft(project, draft);
    return draft;
  } catch {
    return undefined;
  }
}

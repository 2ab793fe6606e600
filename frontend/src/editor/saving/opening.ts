/** Ties the editor's store to a project on the server. */

import { useEffect, useState } from "react";

import { despiteOutages } from "../../api/client";
import { fetchPlan, type Stored } from "../../api/plans";
import { queryClient } from "../../api/queryClient";
import { configQuery, useUserUnits } from "../../api/session";
import type { Plan, Project } from "../../api/types";
import { blankFloor } from "../../plan/document";
import { tidy } from "../../plan/edits/settle";
import { fitView } from "../camera";
import { adopt } from "../history";
import { cancelGesture } from "../input";
import { openEditor, update, useEditor } from "../store";
import { Autosave } from "./autosave";
import { takeDraft } from "./drafts";

/** By project. One with unsent edits goes on sending after its page is left. */
const autosaves = new Map<string, Autosave>();
let isAdopting = false;

export const autosaveOf = (project: string) => autosaves.get(project)!;

addEventListener("beforeunload", (event) => {
  if ([...autosaves.values()].some((autosave) => autosave.isAtRisk)) event.preventDefault();
});

export const editable = (plan: Plan): Plan => ({
  ...plan,
  floors: plan.floors.length ? plan.floors.map(tidy) : [blankFloor()],
});

/** Shows a revision from elsewhere. It is no edit, so it is not saved back. */
export function takeTheirs(project: string, { plan, revision }: Stored, options?: { canUndo: boolean }) {
  cancelGesture();
  autosaveOf(project).rebase(revision.number);
  isAdopting = true;
  adopt(editable(plan), options);
  isAdopting = false;
}

async function load(project: Project) {
  const running = autosaves.get(project.id);
  const [config, stored] = await Promise.all([
    queryClient.ensureQueryData(configQuery),
    project.revision && fetchPlan(project.id),
  ]);
  return () => {
    const autosave = running?.unsent
      ? running
      : new Autosave(project.id, stored?.revision.number ?? 0, takeDraft(project.id));
    autosaves.set(project.id, autosave);
    const saved = editable(stored?.plan ?? { format_version: 1, floors: [blankFloor(project.pages[0])] });
    // Unsent edits are one step to undo, or there would be no way back from one that the server refuses.
    const past = autosave.unsent ? [{ plan: saved, floorId: saved.floors[0]!.id, selection: [] }] : [];
    return { autosave, config, plan: autosave.unsent ?? saved, past };
  };
}

/** Fills the store, saves what settles in it, and takes up what other tabs save, for as long as there is a project. */
export function useOpened(project: Project | undefined) {
  const [opening, setOpening] = useState(project);
  const [result, setResult] = useState<Error | "open">();
  if (opening?.id !== project?.id) {
    setOpening(project);
    setResult(undefined);
  }
  const units = useUserUnits();

  useEffect(() => {
    if (!opening) return;
    let isLeft = false;
    let close = () => {};
    const loading = despiteOutages(
      () => load(opening),
      () => !isLeft,
    );
    loading.then((start) => {
      if (isLeft) return;
      const { autosave, config, plan, past } = start();
      openEditor({ projectId: opening.id, pages: opening.pages, config, plan, units: "metric" });
      update({ past });
      autosave.onState = (save) => update({ save });
      autosave.onState(autosave.state);
      const unsubscribe = useEditor.subscribe((now, before) => {
        if (now.settled !== before.settled && !isAdopting) autosave.push(now.settled, now.kind);
        if (now.floorId !== before.floorId) fitView();
      });
      close = () => {
        unsubscribe();
        autosave.onState = () => {};
        update({ projectId: "" }); // or what is still being fetched for it would edit a plan that nothing saves
        void autosave.flush();
      };
      void autosave.flush();
      setResult("open");
    }, setResult);
    return () => {
      isLeft = true;
      close();
    };
  }, [opening]);

  const isOpen = result === "open";
  const isSaved = useEditor((state) => state.save?.status === "saved");
  const newest = project?.revision?.number ?? 0;
  useEffect(() => {
    if (!opening || !isOpen || !isSaved) return;
    const isBehind = () => !autosaveOf(opening.id).unsent && autosaveOf(opening.id).base < newest;
    if (!isBehind()) return;
    let isWanted = true;
    despiteOutages(
      () => fetchPlan(opening.id),
      () => isWanted,
    ).then(
      (theirs) => isWanted && isBehind() && takeTheirs(opening.id, theirs),
      () => {}, // the next save finds the conflict
    );
    return () => void (isWanted = false);
  }, [opening, isOpen, isSaved, newest]);

  const pages = project?.pages;
  useEffect(() => {
    if (isOpen) update({ units, pages });
  }, [isOpen, units, pages]);
  return result;
}

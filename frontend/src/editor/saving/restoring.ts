import { useMutation } from "@tanstack/react-query";

import { fetchRevision } from "../../api/plans";
import { editPlan } from "../history";
import { editor } from "../store";
import { autosaveOf, editable } from "./opening";

/** Brings back a revision by its number, as one step that can be undone. */
export function useRestore(project: string, onSuccess?: () => void) {
  return useMutation({
    async mutationFn(number: number) {
      // What is on the screen gets its own place in the history first.
      const [{ plan }] = await Promise.all([fetchRevision(project, number), autosaveOf(project).flush()]);
      if (editor().projectId === project) editPlan(() => editable(plan), "restored");
    },
    onSuccess,
    meta: { failure: "That version was not restored" },
  });
}

import { useMutation } from "@tanstack/react-query";

import { despiteOutages } from "../../api/client";
import { dismissOffer, fetchRevision, offerProject } from "../../api/plans";
import type { Project } from "../../api/types";
import { addFloors } from "../../plan/edits/floors";
import { showFloor } from "../camera";
import { editPlan } from "../history";
import { cancelGesture } from "../input";
import { editor } from "../store";

/** Takes the offered floors into the plan, as one step that can be undone. A tidied offer follows its original. */
async function takeOffer({ id, offer }: Project, replacing?: string, isUntidied = false) {
  const { plan: offered } = await fetchRevision(id, offer!.number - Number(isUntidied));
  if (editor().projectId !== id) return;
  cancelGesture();
  const known = editor().settled.floors.map((floor) => floor.id);
  editPlan((plan) => addFloors(plan, offered.floors, replacing), "replaced");
  showFloor(editor().settled.floors.find((floor) => !known.includes(floor.id))!.id);
  await despiteOutages(() => dismissOffer(id)); // or they could be added twice
}

export function useTakeOffer(project: Project, isUntidied: boolean) {
  return useMutation({
    mutationFn: (replacing?: string) => takeOffer(project, replacing, isUntidied),
    meta: { failure: "The floors were not added" },
  });
}

export function useDismissOffer(id: string) {
  return useMutation({ mutationFn: () => dismissOffer(id), meta: { failure: "The floors were not dismissed" } });
}

export function useMerge(id: string) {
  return useMutation({
    mutationFn: async (other: string) => takeOffer(await offerProject(id, other)),
    meta: { failure: "The floors were not added" },
  });
}

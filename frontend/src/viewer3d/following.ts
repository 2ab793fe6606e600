import { isRefusal, OUTAGE_RETRY_MS, type ApiError } from "../api/client";
import { fetchModel } from "../api/plans";
import type { Plan } from "../api/types";
import { editor, useEditor } from "../editor/store";

/** Fetches the model of each settled plan, one request at a time, skipping those that are overtaken meanwhile. */
export function followPlan(show: (glb: ArrayBuffer, plan: Plan) => void, onError: (error: Error) => void) {
  let asked: Plan | undefined;
  let [isBusy, isStopped] = [false, false];

  async function catchUp() {
    if (isBusy) return;
    isBusy = true;
    while (!isStopped && asked !== editor().settled) {
      const plan = editor().settled;
      try {
        const glb = await fetchModel(plan);
        if (!isStopped) show(glb, (asked = plan));
      } catch (error) {
        onError(error as Error);
        if (isRefusal(error) && (error as ApiError).status !== 429) asked = plan;
        else await new Promise((resume) => setTimeout(resume, OUTAGE_RETRY_MS));
      }
    }
    isBusy = false;
  }

  const unsubscribe = useEditor.subscribe(() => void catchUp());
  void catchUp();
  return () => {
    isStopped = true;
    unsubscribe();
  };
}

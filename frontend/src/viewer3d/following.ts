import { fetchModel } from "../api/plans";
import type { Plan } from "../api/types";
import { editor, useEditor } from "../editor/store";

const RETRY_MS = 2000;

/** Fetches the model of each settled plan, one request at a time, skipping those that are overtaken meanwhile. */
export function followPlan(show: (glb: ArrayBuffer, plan: Plan) => void, onError: (error: Error) => void) {
  let shown: Plan | undefined;
  let [isBusy, isStopped] = [false, false];

  async function catchUp() {
    if (isBusy) return;
    isBusy = true;
    while (!isStopped && shown !== editor().settled) {
      const plan = editor().settled;
      try {
        const glb = await fetchModel(plan);
        if (!isStopped) show(glb, (shown = plan));
      } catch (error) {
        onError(error as Error);
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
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

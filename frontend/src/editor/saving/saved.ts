import { autosaveOf } from "./opening";

/** For what the server does with its own copy of the plan, which must be the one on the screen. */
export async function ensureSaved(project: string) {
  if (!(await autosaveOf(project).flush())) throw new Error("Your latest changes have not been saved yet.");
}

/** A gesture previews its result on every move, and then commits it as one undo step or rolls it back. */

import type { Floor, Plan, SaveKind } from "../api/types";
import { among, LAYERS } from "../plan/document";
import { withSharedScale } from "../plan/edits/scale";
import { editor, IDLE, settledFloor, shownFloor, update, type Marks, type Step } from "./store";

const MAX_STEPS = 500;

export function preview(floor: Floor, marks: Marks = {}) {
  update({ plan: withSharedScale(editor().settled, floor), marks });
}

export function rollBack() {
  update({ plan: editor().settled, marks: {} });
}

export function commit(kind: SaveKind = "edited") {
  const { plan, settled, past, selection } = editor();
  if (JSON.stringify(plan) === JSON.stringify(settled)) return rollBack();
  const floor = shownFloor();
  update({
    settled: plan,
    kind,
    floorId: floor.id,
    selection: LAYERS.flatMap((layer) => among(floor, layer, selection).map(({ id }) => id)),
    past: [...past.slice(1 - MAX_STEPS), currentStep()],
    future: [],
    marks: {},
  });
}

export function editPlan(change: (plan: Plan) => Plan, kind?: SaveKind) {
  update({ plan: change(editor().settled) });
  commit(kind);
}

export function editFloor(change: (floor: Floor) => Floor) {
  editPlan((plan) => withSharedScale(plan, change(settledFloor())));
}

export function undo() {
  const { past, future } = editor();
  if (past.length) travel(past.at(-1)!, past.slice(0, -1), [...future, currentStep()]);
}

export function redo() {
  const { past, future } = editor();
  if (future.length) travel(future.at(-1)!, [...past, currentStep()], future.slice(0, -1));
}

/** Takes up a plan from elsewhere. Undoing past it would overwrite that work, so only `canUndo` keeps the steps. */
export function adopt(plan: Plan, { canUndo = false } = {}) {
  const { floorId, past } = editor();
  const floor = plan.floors.find(({ id }) => id === floorId) ?? plan.floors[0]!;
  travel({ plan, floorId: floor.id, selection: [] }, canUndo ? [...past, currentStep()] : [], []);
}

function currentStep(): Step {
  const { settled, floorId, selection } = editor();
  return { plan: settled, floorId, selection };
}

function travel(step: Step, past: Step[], future: Step[]) {
  update({ ...step, ...IDLE, settled: step.plan, kind: "edited", past, future });
}

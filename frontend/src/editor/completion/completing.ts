/** Asks for the rest of a floor, and puts one of the alternatives on it. */

import { create } from "zustand";
import { persist } from "zustand/middleware";

import { fetchAlternatives, type Hints } from "../../api/completions";
import type { Floor } from "../../api/types";
import { withoutProposals, withProposals } from "../../plan/edits/proposals";
import { fitView } from "../camera";
import { editFloor, undo } from "../history";
import { isPressed } from "../input";
import { editor, select, settledFloor, useEditor } from "../store";

export type Facts = Pick<Hints, "bedrooms" | "bathrooms" | "square_metres">;

export interface Option {
  floor: Floor;
  unmetHints: string[];
}

/** The last completion of a floor. */
export interface Run {
  facts: Facts;
  /** The floor as it was when it was sent. */
  base?: Floor;
  isPending?: boolean;
  options?: Option[];
  /** The last that was put on the floor. */
  chosen?: Option;
  error?: string;
}

const NOT_RUN: Run = { facts: { bedrooms: null, bathrooms: null, square_metres: null } };
const useRuns = create<Record<string, Run>>()(persist(() => ({}), { name: "floorsmith.hints", partialize: factsOnly }));
const requests = new Map<string, AbortController>();

const keyOf = ({ projectId, floorId } = editor()) => `${projectId} ${floorId}`;
const runOf = (key = keyOf()) => useRuns.getState()[key] ?? NOT_RUN;
const note = (change: Partial<Run>, key = keyOf()) => void useRuns.setState({ [key]: { ...runOf(key), ...change } });

/** What outlasts a reload. */
function factsOnly(runs: Record<string, Run>) {
  const given = Object.entries(runs).filter(([, { facts }]) => Object.values(facts).some((fact) => fact !== null));
  return Object.fromEntries(given.map(([key, { facts }]) => [key, { facts }]));
}

export function useRun() {
  const key = useEditor(keyOf);
  return useRuns((runs) => runs[key] ?? NOT_RUN);
}

export const setFacts = (facts: Partial<Facts>) => note({ facts: { ...runOf().facts, ...facts } });

/** Each option is a whole floor, so putting one over any later edit would lose that edit. */
export const canChoose = ({ base, options }: Run, floor: Floor) =>
  floor === base || Boolean(options?.some((option) => option.floor === floor));

/** However often the user flips between the options, it is one step to undo. */
export function choose(option: Option) {
  const [run, floor, last] = [runOf(), settledFloor(), editor().past.at(-1)];
  if (!canChoose(run, floor)) return;
  if (floor !== run.base && last?.floorId === floor.id && last.plan.floors.includes(run.base!)) undo();
  select();
  editFloor(() => option.floor);
  note({ chosen: option });
  fitView();
}

export async function complete() {
  const [key, base, request] = [keyOf(), settledFloor(), new AbortController()];
  requests.get(key)?.abort();
  requests.set(key, request);
  note({ base, isPending: true, options: undefined, chosen: undefined, error: undefined });
  const given = withoutProposals(base);
  const hints = { ...runOf().facts, boundary: base.boundary, rejected: base.rejected };
  try {
    const alternatives = await fetchAlternatives(editor().projectId, given, hints, request.signal);
    const options = alternatives.map(({ floor, new_rooms, unmet_hints }) => {
      const whole = withProposals(given, floor, new_rooms);
      // An edit that changes nothing is not made, so the same proposals again must be the same floor.
      return { floor: JSON.stringify(whole) === JSON.stringify(base) ? base : whole, unmetHints: unmet_hints };
    });
    note({ isPending: false, options }, key);
    if (key !== keyOf() || settledFloor() !== base || isPressed() || editor().anchor || editor().typing) return;
    if (options[0]) return choose(options[0]);
    editFloor(() => given);
    note({ base: settledFloor() });
  } catch (error) {
    if (!request.signal.aborted) note({ isPending: false, error: (error as Error).message }, key);
  }
}

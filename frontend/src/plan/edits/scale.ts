import type { Config, Floor, Measurement, Plan, Scale } from "../../api/types";
import { blankFloor, changed, find, homeArea, isEstimated, withFloor } from "../document";
import { clamp, distance, type Point } from "../geometry/vectors";

/** As the server's limits. */
const METRES_PER_UNIT = [1e-5, 10] as const;

/** Makes every length on the floor `factor` times as long. Printed numbers left in use would take the scale back. */
export function rescale(floor: Floor, factor: number): Floor {
  const metres_per_unit = clamp(floor.scale.metres_per_unit * factor, ...METRES_PER_UNIT);
  const evidence = floor.scale.evidence.map((measurement) => ({ ...measurement, is_used: false }));
  return { ...floor, scale: { metres_per_unit, source: "manual", uncertainty: null, evidence } };
}

export const impliedScale = ({ printed, drawn, source }: Measurement) =>
  (printed / drawn) ** (source === "areas" ? 0.5 : 1);

/** A read scale is the mean of the numbers in use. With none left, nothing supports it, and it is an estimate. */
export function withEvidence(floor: Floor, evidence: Measurement[]): Floor {
  const used = evidence.filter((measurement) => measurement.is_used);
  if (!used.length) {
    const source = floor.scale.source === "manual" ? "manual" : "estimated";
    return { ...floor, scale: { ...floor.scale, source, uncertainty: null, evidence } };
  }
  const scales = used.map(impliedScale);
  const mean = scales.reduce((sum, scale) => sum + scale) / scales.length;
  const spread = Math.sqrt(scales.reduce((sum, scale) => sum + (scale / mean - 1) ** 2, 0));
  const uncertainty = scales.length > 1 ? spread / Math.sqrt(scales.length * (scales.length - 1)) : null;
  return {
    ...floor,
    scale: { metres_per_unit: clamp(mean, ...METRES_PER_UNIT), source: used[0]!.source, uncertainty, evidence },
  };
}

/** Moves one end of a printed dimension line, which changes what its number measures. */
export function moveEvidenceEnd(floor: Floor, id: string, end: "start" | "end", to: Point): Floor {
  const moved = changed(floor, "dimensions", [id], { [end]: to });
  const line = find(moved, "dimensions", id)!;
  const drawn = distance(line.start, line.end);
  return drawn
    ? withEvidence(
        moved,
        floor.scale.evidence.map((one) => (one.element === id ? { ...one, drawn } : one)),
      )
    : floor;
}

/** For a floor that is drawn after another, and has none of its printed numbers. */
export function borrowed({ metres_per_unit, source }: Scale): Scale {
  return { metres_per_unit, source: source === "estimated" ? source : "manual", uncertainty: null, evidence: [] };
}

/** Two pictures have a scale each, even where the figures happen to agree. */
export function hasSameScale(one: Floor, other: Floor) {
  return (
    one.scale.metres_per_unit === other.scale.metres_per_unit &&
    isEstimated(one) === isEstimated(other) &&
    (!one.source || !other.source || one.source.page === other.source.page)
  );
}

/** Floors that were read from one sheet at one scale go on sharing it, and so do blank floors drawn after them. */
export function withSharedScale(plan: Plan, floor: Floor): Plan {
  const index = plan.floors.findIndex(({ id }) => id === floor.id);
  const before = plan.floors[index]!;
  // A floor that was empty, and takes the scale of what is pasted on it, says nothing of the others'.
  const wasEmpty = !before.source && !before.walls.length;
  if (floor.scale === before.scale || wasEmpty) return withFloor(plan, floor);

  function follows(blank: Floor, place: number) {
    // Lengths on a plan from nothing are true as drawn, and owe nothing to another floor's.
    if (hasSameScale(blank, blankFloor())) return false;
    const pictured = plan.floors.filter((other) => other.source && hasSameScale(other, blank));
    if (!before.source) return place > index && !pictured.length;
    const model = pictured.findLast((other) => plan.floors.indexOf(other) < place) ?? pictured[0]!;
    return hasSameScale(model, before);
  }

  const floors = plan.floors.map((other, place) => {
    if (!hasSameScale(other, before)) return other;
    if (other.source) return before.source ? { ...other, scale: floor.scale } : other;
    return follows(other, place) ? { ...other, scale: borrowed(floor.scale) } : other;
  });
  return withFloor({ ...plan, floors }, floor);
}

/** A scale that the user has set belongs to the picture, so it outlasts a new reading of that picture. */
export function withScaleKept(floor: Floor, replaced: Floor): Floor {
  if (replaced.scale.source !== "manual" || !replaced.source || floor.source?.page !== replaced.source.page)
    return floor;
  const [pixels, former] = [floor.source, replaced.source].map(({ transform }) =>
    Math.hypot(transform[0], transform[2]),
  );
  const metres_per_unit = replaced.scale.metres_per_unit * (pixels! / former!);
  return { ...floor, scale: { ...rescale(floor, 1).scale, metres_per_unit } };
}

/** Where only some floors are estimated, those take up the difference. Gives nothing if the rest are too large already. */
export function withTotalArea(
  plan: Plan,
  squareMetres: number,
  config: Pick<Config, "not_living_space">,
): Plan | undefined {
  const sum = (floors: Floor[]) => homeArea({ floors }, config);
  const estimated = plan.floors.filter(isEstimated);
  // The total says nothing of a floor that adds nothing to it, such as a garage, unless it shares a scale that does.
  const counted = (sum(estimated) ? estimated : plan.floors).filter((floor) => sum([floor]));
  const free = plan.floors.filter((floor) => counted.some((other) => hasSameScale(floor, other)));
  const factor = Math.sqrt((squareMetres - sum(plan.floors) + sum(free)) / sum(free));
  if (!(factor > 0 && Number.isFinite(factor))) return undefined;
  return { ...plan, floors: plan.floors.map((floor) => (free.includes(floor) ? rescale(floor, factor) : floor)) };
}

import type { Config, Floor, Measurement, Plan } from "../../api/types";
import { changed, find, homeArea, isEstimated, withFloor } from "../document";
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

/** Floors that were read from one sheet at one scale go on sharing it. */
export function withSharedScale(plan: Plan, floor: Floor): Plan {
  const before = plan.floors.find(({ id }) => id === floor.id)!;
  if (floor.scale === before.scale || !before.source) return withFloor(plan, floor);
  const shares = (other: Floor) =>
    other.source?.page === before.source!.page && other.scale.metres_per_unit === before.scale.metres_per_unit;
  return withFloor(
    { ...plan, floors: plan.floors.map((other) => (shares(other) ? { ...other, scale: floor.scale } : other)) },
    floor,
  );
}

/** Where only some floors are estimated, those take up the difference. Gives nothing if the rest are too large already. */
export function withTotalArea(
  plan: Plan,
  squareMetres: number,
  config: Pick<Config, "not_living_space">,
): Plan | undefined {
  const sum = (floors: Floor[]) => homeArea({ floors }, config);
  const estimated = plan.floors.filter(isEstimated);
  const free = sum(estimated) ? estimated : plan.floors;
  const factor = Math.sqrt((squareMetres - sum(plan.floors) + sum(free)) / sum(free));
  if (!(factor > 0 && Number.isFinite(factor))) return undefined;
  return { ...plan, floors: plan.floors.map((floor) => (free.includes(floor) ? rescale(floor, factor) : floor)) };
}

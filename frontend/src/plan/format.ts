import type { Units } from "../api/types";

export const METRES_PER_INCH = 0.0254;
export const METRES_PER_FOOT = 12 * METRES_PER_INCH;

export const UNIT_CHOICES: { value: Units; label: string }[] = [
  { value: "metric", label: "m" },
  { value: "imperial", label: "ft" },
];

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const tenths = new Intl.NumberFormat("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** Every caller must say whether the scale is estimated, so that no figure passes for a measured one by accident. */
export function formatArea(squareMetres: number, isEstimated: boolean, units: Units) {
  const figure =
    units === "metric"
      ? `${tenths.format(squareMetres)} m²`
      : `${whole.format(squareMetres / METRES_PER_FOOT ** 2)} sq ft`;
  return `${isEstimated ? "≈ " : ""}${figure}`;
}

export function formatLength(metres: number, isEstimated: boolean, units: Units) {
  const inches = Math.round(metres / METRES_PER_INCH);
  const figure = units === "metric" ? `${metres.toFixed(2)} m` : `${Math.floor(inches / 12)}' ${inches % 12}"`;
  return `${isEstimated ? "≈ " : ""}${figure}`;
}

/** For something as small as a wall is thick. */
export function formatThickness(metres: number, isEstimated: boolean, units: Units) {
  const [amount, unit] = units === "metric" ? [metres * 100, "cm"] : [metres / METRES_PER_INCH, "in"];
  return `${isEstimated ? "≈ " : ""}${Number(amount.toFixed(1))} ${unit}`;
}

export const formatShare = (share: number) => `${Math.round(100 * share)}%`;

export function count(amount: number, noun: string) {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Takes pages counted from 0, and names them as people count. */
export function namePages(indexes: number[]) {
  const numbers = new Intl.ListFormat("en-GB").format(indexes.map((index) => String(index + 1)));
  return `${indexes.length === 1 ? "page" : "pages"} ${numbers}`;
}

export function formatDate(timestamp: string) {
  return new Date(timestamp).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

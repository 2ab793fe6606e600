const SQUARE_FEET_PER_SQUARE_METRE = 1 / 0.3048 ** 2;

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const tenths = new Intl.NumberFormat("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** Every caller must say whether the scale is estimated, so that no figure passes for a measured one by accident. */
export function formatArea(squareMetres: number, isEstimated: boolean, unit: "m²" | "sq ft" = "m²") {
  const figure =
    unit === "m²" ? tenths.format(squareMetres) : whole.format(squareMetres * SQUARE_FEET_PER_SQUARE_METRE);
  return `${isEstimated ? "≈ " : ""}${figure} ${unit}`;
}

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

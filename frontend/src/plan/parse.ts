/** Reads the lengths and areas that people type. Each function gives nothing for text that is not a positive amount. */

import type { Units } from "../api/types";
import { METRES_PER_FOOT, METRES_PER_INCH } from "./format";

const NUMBER = String.raw`(\d+(?:[.,]\d+)*\.?|[.,]\d+)`;
const INCHES = String.raw`(?:${NUMBER}(?![\d/]))?[ -]*(?:(\d+)/(\d+))?`;
const [FOOT, INCH] = ["(?:'|ft\\.?|feet|foot)", `(?:"|''|in\\.?|inch|inches)`];
const IMPERIAL = new RegExp(`^(?:${NUMBER} ?${FOOT}[ -]*)?${INCHES} ?(${INCH})?$`);
const METRIC = new RegExp(`^${NUMBER} ?(mm|cm|m)?$`);
const AREA = new RegExp(`^${NUMBER} ?(?:(m2|sq\\.? ?m|m)|(ft2|sq\\.? ?ft\\.?|sf|ft))?$`);
const METRES: Record<string, number> = { mm: 0.001, cm: 0.01, m: 1 };

/** In metres. A bare number is metres or feet; if the thing is `small`, centimetres or inches. */
export function parseLength(text: string, units: Units, { small = false } = {}) {
  const bare = units === "metric" ? (small ? 0.01 : 1) : small ? METRES_PER_INCH : METRES_PER_FOOT;
  const [, amount, unit] = METRIC.exec(tidied(text)) ?? [];
  if (amount) return positive(numberIn(amount, unit === "mm") * (unit ? METRES[unit]! : bare));
  const [, feet, inches, over, under, mark] = IMPERIAL.exec(tidied(text)) ?? [];
  if (!feet && !mark) return undefined;
  const fraction = over ? Number(over) / Number(under) : 0;
  return positive(numberIn(feet) * METRES_PER_FOOT + (numberIn(inches) + fraction) * METRES_PER_INCH);
}

/** In square metres. */
export function parseArea(text: string, units: Units) {
  const [, amount, metric, imperial] = AREA.exec(tidied(text)) ?? [];
  const isImperial = imperial || (!metric && units === "imperial");
  return positive(numberIn(amount, true) * (isImperial ? METRES_PER_FOOT ** 2 : 1));
}

function tidied(text: string) {
  const plain = text
    .replace(/[″”]/g, '"')
    .replace(/[′’]/g, "'")
    .replace(/([¼½¾])/, " $1");
  return plain
    .normalize("NFKC")
    .toLowerCase()
    .replace("⁄", "/")
    .replace(/^\s*[≈~]/, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** A comma is a decimal point, except before three digits in an amount that `mayBeThousands`. */
function numberIn(text = "0", mayBeThousands = false) {
  const isGrouped = mayBeThousands && /^\d{1,3}(,\d{3})+(\.\d+)?$/.test(text);
  return Number(text.replaceAll(",", isGrouped ? "" : "."));
}

const positive = (amount: number) => (amount > 0 && Number.isFinite(amount) ? amount : undefined);

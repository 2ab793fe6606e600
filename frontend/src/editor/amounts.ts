/** Each reader gives metres or square metres, or else what to tell the user. */

import type { Units } from "../api/types";
import { formatLength } from "../plan/format";
import { parseArea, parseLength } from "../plan/parse";

export function readLength(text: string, units: Units, { small = false, most = 500 } = {}): number | string {
  const metres = parseLength(text, units, { small });
  if (metres === undefined)
    return `Type a length, such as ${units === "metric" ? "3.2 m or 45 cm" : `10'6" or 18 in`}.`;
  if (metres < 0.01) return "That is too short.";
  return metres > most ? `The most is ${formatLength(most, false, units)}.` : metres;
}

export function readArea(text: string, units: Units): number | string {
  const area = parseArea(text, units);
  if (area === undefined) return `Type an area, such as ${units === "metric" ? "64.5" : "700"}.`;
  return area < 0.1 || area > 100_000 ? "That is not the area of a room or a home." : area;
}

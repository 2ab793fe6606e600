import type { Floor, Units } from "../api/types";
import { isEstimated, squareMetres } from "../plan/document";
import { formatArea, formatLength, formatThickness } from "../plan/format";
import { useEditor, useFloor } from "./store";

/** Writes a floor's own units as the user reads them, marked where its scale is estimated or the thing is inferred. */
export function figuresOf(floor: Floor, units: Units, isInferred = false) {
  const [unit, isRough] = [floor.scale.metres_per_unit, isInferred || isEstimated(floor)];
  return {
    length: (amount: number) => formatLength(amount * unit, isRough, units),
    thickness: (amount: number) => formatThickness(amount * unit, isRough, units),
    area: (amount: number) => formatArea(squareMetres(floor, amount), isRough, units),
  };
}

export const useUnits = () => useEditor((state) => state.units);
export const useConfig = () => useEditor((state) => state.config);
export const useFigures = (isInferred = false) => figuresOf(useFloor(), useUnits(), isInferred);

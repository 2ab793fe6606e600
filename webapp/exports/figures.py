"""Measurements as an export prints them: in the chosen units, and marked when the scale is a guess."""

from dataclasses import dataclass

from ml.plan.areas import RoomSize, Totals
from ml.plan.units import Units, format_area, format_length
from webapp.exports.options import ShownUnits

TOTAL_NAMES = {
    "net": "Net room area",
    "gross_internal": "Gross internal area",
    "gross_external": "Gross external area",
    "balconies": "Balconies",
    "garages": "Garages",
    "inferred": "Inferred rooms",
}
ESTIMATED = "Estimated scale: sizes marked ≈ were not measured."
INFERRED = "Inferred: hatched rooms, with their walls and doors, were not measured."


def systems(units: ShownUnits) -> tuple[Units, ...]:
    return ("metric", "imperial") if units == "both" else (units,)


@dataclass(frozen=True)
class Figures:
    units: ShownUnits
    is_estimated: bool

    def length(self, metres: float) -> str:
        return self._marked(" / ".join(format_length(metres, units) for units in systems(self.units)))

    def area(self, square_metres: float) -> str:
        return self._marked(" / ".join(format_area(square_metres, units) for units in systems(self.units)))

    def size(self, size: RoomSize) -> list[str]:
        """A line for each system of units, from a size in centimetres."""
        return [
            self._marked(
                f"{format_length(size.width / 100, units).removesuffix(' m')} × "
                f"{format_length(size.depth / 100, units)}{'' if size.is_rectangle else ' max'}"
            )
            for units in systems(self.units)
        ]

    def totals(self, totals: Totals, *names: str) -> list[str]:
        """Those of the named totals that are not zero, each with its name."""
        return [f"{TOTAL_NAMES[name]} {self.area(getattr(totals, name))}" for name in names if getattr(totals, name)]

    def apart(self, totals: Totals) -> list[str]:
        """What the net and gross areas leave out."""
        parts = [part.lower() for part in self.totals(totals, "balconies", "garages", "inferred")]
        return [f"Not included: {part}" if index == 0 else part for index, part in enumerate(parts)]

    def _marked(self, figure: str) -> str:
        return f"≈ {figure}" if self.is_estimated else figure

"""Lengths and areas as people read them."""

from typing import Literal

Units = Literal["metric", "imperial"]

METRES_PER_INCH = 0.0254
METRES_PER_FOOT = 12 * METRES_PER_INCH


def format_length(metres: float, units: Units = "metric") -> str:
    if units == "metric":
        return f"{metres:.2f} m"
    feet, inches = divmod(round(metres / METRES_PER_INCH), 12)
    return f"{feet}' {inches}\""


def format_area(square_metres: float, units: Units = "metric") -> str:
    if units == "metric":
        return f"{square_metres:,.1f} m²"
    return f"{square_metres / METRES_PER_FOOT**2:,.0f} sq ft"

"""A line of text on a page, whether a PDF states it or the reader read it."""

from dataclasses import dataclass

from shapely import Polygon


@dataclass(frozen=True)
class TextLine:
    text: str
    centre: complex
    along: complex  # from the line's beginning to its end
    height: float
    confidence: float = 1.0

    @property
    def outline(self) -> Polygon:
        across = 1j * self.along / abs(self.along) * self.height
        corners = (self.centre + (self.along * u + across * v) / 2 for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
        return Polygon([(corner.real, corner.imag) for corner in corners])

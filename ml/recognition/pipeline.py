"""One page in, its floors out."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path
from typing import Self

import numpy as np
import shapely
import torch
from numpy.typing import NDArray
from PIL import Image

from ml.plan.document import Floor, Photo, Source
from ml.plan.geometry import FloorGeometry
from ml.plan.transform import transformed
from ml.recognition.annotate import annotate
from ml.recognition.cupboards import open_recesses
from ml.recognition.doors import hang_doors
from ml.recognition.framing import Frame
from ml.recognition.maps import Floats, Maps
from ml.recognition.pages import TextLine
from ml.recognition.scale.estimate import estimate_scale
from ml.recognition.segmenter import SHIPPED_WEIGHTS, Segmenter
from ml.recognition.stages import NoPlanFound, Stage
from ml.recognition.steps import Steps
from ml.recognition.storeys import split_storeys
from ml.recognition.symbols import find_symbols
from ml.recognition.text.reader import TextReader, reading_direction
from ml.recognition.text.search import find_lines
from ml.recognition.vectors.floor import vectorise
from ml.recognition.vectors.rooms import seen_types

# A larger page is shrunk by a whole factor first. No PDF is rendered so large, so stated text needs no shrinking.
MOST_PAGE_PIXELS = 25_000_000
MOST_LOOKS = 3
# With fewer lines than this on the drawing, a PDF states only its title, and the plan is a picture or outlines.
FEWEST_STATED_LINES = 3


class Recogniser:
    def __init__(self, segmenter: Segmenter, reader: TextReader, steps: Steps) -> None:
        self.segmenter, self.reader, self.steps = segmenter, reader, steps

    @classmethod
    def load(cls, weights: Path = SHIPPED_WEIGHTS, steps: Steps | None = None) -> Self:
        return cls(Segmenter.load(weights), TextReader(torch.get_num_threads()), steps or Steps())

    def recognise_page(
        self,
        image: Image.Image,
        page: int = 0,
        on_stage: Callable[[Stage], None] | None = None,
        stated: Sequence[TextLine] = (),
        photo: Photo | None = None,
    ) -> list[Floor]:
        """The lowest floor first. `stated` and `photo` are as in `PlanPage`. Raises NoPlanFound.

        An image that has to be shrunk is closed, since it may hold 400 MB.
        """
        report = on_stage or (lambda stage: None)
        shrink = math.ceil(math.sqrt(image.width * image.height / MOST_PAGE_PIXELS))
        pixels = np.asarray(_shrunk(image, shrink) if shrink > 1 else image)
        frame, view, maps = self._look(pixels, report)
        report("vectorising")
        # Vectorising keeps one core busy, and the text's networks use the others meanwhile, if there are any.
        with ThreadPoolExecutor(1) as pool:
            reading = pool.submit(self._read, pixels, frame, stated)
            if torch.get_num_threads() == 1:
                wait([reading])
            sheet = transformed(self._draw(view, maps), frame.to_page)
            report("measuring")
            lines = reading.result()

        def types_in(outline: shapely.Polygon) -> Floats:
            return seen_types(shapely.transform(outline, frame.from_page), maps)

        heading = frame.step / abs(frame.step) * maps.heading
        geometry = annotate(sheet, pixels, lines, heading, types_in, self.steps)
        source = Source(
            page=page, width=image.width, height=image.height, transform=(shrink, 0, 0, shrink, 0, 0), photo=photo
        )
        floors = split_storeys(geometry, lines, heading * reading_direction(lines, heading), source)
        for number, floor in enumerate(floors):
            floor.id = f"f{page + 1}" + (f"-{number + 1}" if number else "")
        return floors

    def _look(
        self, pixels: NDArray[np.uint8], report: Callable[[Stage], None]
    ) -> tuple[Frame, NDArray[np.uint8], Maps]:
        """Looks at the whole page, then closer, until the drawing is whole, upright and at the working scale.

        The last view is seen again a quarter turn round, since the two make different mistakes.
        """
        report("locating")
        frame = Frame.whole(pixels.shape[1], pixels.shape[0])
        maps = self.segmenter(view := frame.cut(pixels))
        report("segmenting")
        for look in range(MOST_LOOKS if self.steps.regions else 0):
            closer = frame.closer(maps)
            if closer is None:
                raise NoPlanFound
            if look and frame.serves_as(closer):
                break
            frame = closer
            maps = self.segmenter(view := frame.cut(pixels))
        return frame, view, maps.mean_with(self.segmenter(view, turns=1))

    def _draw(self, view: NDArray[np.uint8], maps: Maps) -> Floor:
        geometry: FloorGeometry = vectorise(maps, self.steps.alignment)
        floor = geometry.floor
        if not floor.rooms or not floor.openings:
            raise NoPlanFound
        hang_doors(geometry, view, maps)
        floor.symbols = find_symbols(geometry, maps)
        open_recesses(geometry)
        floor.scale = estimate_scale(floor)
        return floor

    def _read(self, pixels: NDArray[np.uint8], frame: Frame, stated: Sequence[TextLine]) -> list[TextLine]:
        if sum(frame.holds(line.centre) for line in stated) >= FEWEST_STATED_LINES:
            return list(dict.fromkeys(stated))
        return self.reader.read(pixels, find_lines(pixels, frame, self.reader.find))


def _shrunk(image: Image.Image, factor: int) -> Image.Image:
    with closing(image):
        return image.reduce(factor)

"""One page in, one floor out."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ml.plan.document import Floor, Source
from ml.plan.transform import transformed
from ml.recognition.classes import WORKING_METRES_PER_PIXEL
from ml.recognition.doors import describe_doors
from ml.recognition.framing import Frame
from ml.recognition.pages import TextLine
from ml.recognition.scale import estimate_scale
from ml.recognition.segmenter import SHIPPED_WEIGHTS, Segmenter
from ml.recognition.stages import NoPlanFound, Stage
from ml.recognition.vectors.floor import vectorise

MOST_LOOKS = 3
# A look from within this factor of the working scale is close enough to frame the drawing by.
CLOSE_ENOUGH = 1.2
VIEWS = 2


class Recogniser:
    def __init__(self, segmenter: Segmenter) -> None:
        self.segmenter = segmenter

    @classmethod
    def load(cls, weights: Path = SHIPPED_WEIGHTS) -> Self:
        return cls(Segmenter.load(weights))

    def recognise_page(
        self,
        image: Image.Image,
        page: int = 0,
        on_stage: Callable[[Stage], None] | None = None,
        stated: Sequence[TextLine] = (),
    ) -> list[Floor]:
        """The floor is in the image's pixels. Raises NoPlanFound."""
        report = on_stage or (lambda stage: None)
        pixels = np.asarray(image)
        report("locating")
        frame = self._locate(pixels)
        report("segmenting")
        view = frame.cut(pixels)
        maps = self.segmenter(view, VIEWS)
        report("vectorising")
        floor = vectorise(maps)
        if not floor.rooms or not floor.openings:
            raise NoPlanFound
        describe_doors(floor, view)
        report("measuring")
        floor.scale = estimate_scale(floor)
        source = Source(page=page, width=image.width, height=image.height)
        return [transformed(floor, frame.to_page).model_copy(update={"id": f"f{page + 1}", "source": source})]

    def _locate(self, pixels: NDArray[np.uint8]) -> Frame:
        frame = Frame.whole(pixels.shape[1], pixels.shape[0])
        for _ in range(MOST_LOOKS):
            maps = self.segmenter(frame.cut(pixels))
            closer = frame.closer(maps)
            if closer is None:
                raise NoPlanFound
            frame = closer
            if abs(math.log(maps.metres_per_pixel / WORKING_METRES_PER_PIXEL)) < math.log(CLOSE_ENOUGH):
                break
        return frame

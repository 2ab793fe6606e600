"""A file's pages as recognition wants them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PIL import Image

from ml.plan.document import Floor, Photo
from ml.recognition.pages import TextLine, read_pages, stated_text
from ml.recognition.pages.photos import flattened
from ml.recognition.stages import NoPlanFound


class PlanPage(NamedTuple):
    image: Image.Image
    stated: list[TextLine]
    photo: Photo | None  # what the image was flattened from


def plan_pages(data: bytes) -> Iterator[PlanPage]:
    for number, page in enumerate(read_pages(data)):
        image, photo = flattened(page)
        yield PlanPage(image, [] if photo else stated_text(data, number), photo)


def floors_by_page(data: bytes, recognise: Callable[[int, PlanPage], list[Floor]]) -> Iterator[list[Floor]]:
    """Empty for a page with no plan on it. Raises NoPlanFound at the end, if that was true of them all."""
    refusals = []
    for number, page in enumerate(plan_pages(data)):
        try:
            yield recognise(number, page)
        except NoPlanFound as refusal:
            refusals.append(str(refusal))
            yield []
    if len(refusals) == number + 1:
        raise NoPlanFound("No floor plan was found on any page of this file." if number else refusals[0])

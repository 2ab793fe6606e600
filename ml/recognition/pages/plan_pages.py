"""A file's pages as recognition wants them."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from ml.plan.document import Photo
from ml.recognition.pages import TextLine, read_pages, stated_text
from ml.recognition.pages.photos import flattened


class PlanPage(NamedTuple):
    image: Image.Image
    stated: list[TextLine]
    photo: Photo | None  # what the image was flattened from


def plan_pages(data: bytes) -> Iterator[PlanPage]:
    for number, page in enumerate(read_pages(data)):
        image, photo = flattened(page)
        yield PlanPage(image, [] if photo else stated_text(data, number), photo)

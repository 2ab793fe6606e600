from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from ml.plan.document import Plan
from ml.recognition.pages.plan_pages import plan_pages
from ml.recognition.stages import NoPlanFound
from webapp.commands.batch import BatchCommand
from webapp.loading import loading

if TYPE_CHECKING:
    from ml.recognition.pipeline import Recogniser


class Command(BatchCommand):
    help = "Recognises floor plans in pictures and PDFs, to DIR/NAME.FORMAT (NAME-2 and so on for later pages)."
    default_formats = "geojson"

    @cached_property
    def recogniser(self) -> "Recogniser":
        # torch takes seconds to import, which --help and a bad file should not wait for.
        with loading():
            from ml.recognition.pipeline import Recogniser
            from ml.recognition.segmenter import SHIPPED_WEIGHTS

        return Recogniser.load(settings.RECOGNITION_WEIGHTS or SHIPPED_WEIGHTS)

    def plans(self, path: Path, data: bytes) -> Iterator[tuple[int, Plan]]:
        skipped: dict[int, NoPlanFound] = {}
        for page, (image, stated, photo) in enumerate(plan_pages(data)):
            try:
                yield page, Plan(floors=self.recogniser.recognise_page(image, page, None, stated, photo))
            except NoPlanFound as refusal:
                skipped[page] = refusal
        if len(skipped) == page + 1:
            raise NoPlanFound("No floor plan was found on any page of this file.") if page else skipped[0]
        for page in skipped:
            self.warn(path, f"Page {page + 1} was skipped: no floor plan was found on it.")

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from ml.plan.document import Floor, Plan
from ml.recognition.pages.plan_pages import PlanPage, floors_by_page
from webapp.commands.batch import BatchCommand
from webapp.loading import loading

if TYPE_CHECKING:
    from ml.recognition.pipeline import Recogniser


class Command(BatchCommand):
    help = "Recognises floor plans in pictures and PDFs, to DIR/NAME.FORMAT (NAME-2 and so on for later pages)."
    default_formats = "geojson"

    @cached_property
    def recogniser(self) -> Recogniser:
        # torch takes seconds to import, which --help and a bad file should not wait for.
        with loading():
            from ml.recognition.pipeline import Recogniser
            from ml.recognition.segmenter import SHIPPED_WEIGHTS

        return Recogniser.load(settings.RECOGNITION_WEIGHTS or SHIPPED_WEIGHTS)

    def recognise(self, number: int, page: PlanPage) -> list[Floor]:
        return self.recogniser.recognise_page(page.image, number, None, page.stated, page.photo)

    def plans(self, path: Path, data: bytes) -> Iterator[tuple[int, Plan]]:
        skipped = []
        for page, floors in enumerate(floors_by_page(data, self.recognise)):
            if floors:
                yield page, Plan(floors=floors)
            else:
                skipped.append(page)
        for page in skipped:
            self.warn(path, f"Page {page + 1} was skipped: no floor plan was found on it.")

"""Times recognition against stock RapidOCR's reading of the same pages, and measures a worker's memory."""

import io
import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from ml.recognition.pages import read_pages
from ml.recognition.pages.limits import MAX_PIXELS
from ml.recognition.pages.photos import flattened
from ml.recognition.pages.plan_pages import plan_pages
from ml.recognition.pipeline import Recogniser
from ml.recognition.stages import NoPlanFound


class Timing(NamedTuple):
    recognition: float
    stock_ocr: float


def time_pages(pages: Iterable[Image.Image]) -> Iterator[Timing]:
    """Seconds for each decoded page. The two take turns, after one page to warm both."""
    from rapidocr import RapidOCR  # after ml.recognition.text has switched off ONNX Runtime's telemetry

    recogniser, stock = Recogniser.load(), RapidOCR(params={"Global.log_level": "error"})
    for number, page in enumerate(pages):
        for _ in range(1 if number else 2):
            timing = Timing(_seconds(lambda image: _recognise(recogniser, image), page.copy()), _seconds(stock, page))
        yield timing


def recognise_file(recogniser: Recogniser, data: bytes) -> int:
    """From the bytes to the floors of every page, which are counted."""
    floors = 0
    for number, (image, stated, photo) in enumerate(plan_pages(data)):
        with suppress(NoPlanFound):
            floors += len(recogniser.recognise_page(image, number, None, stated, photo))
    return floors


def largest_sheet(page: Image.Image) -> bytes:
    """The page enlarged to the most pixels that a file may have."""
    zoom = math.sqrt(MAX_PIXELS / page.width / page.height)
    file = io.BytesIO()
    page.resize((int(page.width * zoom), int(page.height * zoom)), Image.Resampling.BILINEAR).save(file, "JPEG")
    return file.getvalue()


def peak_memory(*files: bytes) -> int:
    """The most bytes that this process has held once it has recognised the files. Call it in a fresh one, on Linux."""
    recogniser = Recogniser.load()
    for data in files:
        _recognise(recogniser, next(read_pages(data)))
    # getrusage would include the parent's peak, which a spawned process inherits.
    (peak,) = (line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
    return 1024 * int(peak.split()[1])


def _recognise(recogniser: Recogniser, page: Image.Image) -> None:
    with suppress(NoPlanFound):
        recogniser.recognise_page(flattened(page)[0])


def _seconds(work: Callable[[Image.Image], object], page: Image.Image) -> float:
    time.sleep(0.1)  # lets the other's idle threads stop spinning
    start = time.perf_counter()
    work(page)
    return time.perf_counter() - start

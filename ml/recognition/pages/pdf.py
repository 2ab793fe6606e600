"""Renders PDF pages."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2 as pdfium
from PIL import Image

from ml.recognition.pages.limits import Damaged, FileInfo, InputError, check_page_count
from ml.recognition.pages.pdf_text import lines_of
from ml.recognition.pages.text import TextLine

DPI = 200
# In pixels. A small page is enlarged until thin lines survive; a poster is held to what recognition can use.
MIN_LONG_SIDE, MAX_LONG_SIDE = 2000, 4000
MOST_OBJECTS = 200_000

_lock = threading.Lock()  # pdfium is not thread-safe, even across documents


def is_pdf(data: bytes) -> bool:
    """A PDF may begin after stray text, such as a web server's, but not after another format's binary header."""
    before, header, _ = data[:1024].partition(b"%PDF-")
    return bool(header) and b"\0" not in before


def inspect(data: bytes) -> FileInfo:
    # pdfium repairs a cut-off file in silence, and draws its pages without whatever was lost.
    if data.rfind(b"%%EOF") <= data.rfind(b"endobj"):
        raise Damaged("PDF")
    # Counted in the bytes, since pdfium takes seconds to index a million. Each is between "obj" and "endobj".
    if data.count(b"obj") > 2 * MOST_OBJECTS:
        raise InputError("This PDF has too much in it. Save only the pages with plans, and use that.")
    with _opened(data) as document:
        check_page_count(len(document))
        return FileInfo("PDF", "application/pdf", len(document))


def read_page(data: bytes, number: int) -> Image.Image:
    with _opened(data) as document:
        page = document[number]
        with closing(page.render(scale=_pixels_per_point(page))) as bitmap:
            image: Image.Image = bitmap.to_pil().convert("RGB")
            return image


def read_text(data: bytes, number: int) -> list[TextLine]:
    with _opened(data) as document:
        page = document[number]
        width, height = (math.ceil(side * _pixels_per_point(page)) for side in page.get_size())
        return lines_of(page, width, height)


def _pixels_per_point(page: pdfium.PdfPage) -> float:
    points: float = max(page.get_size())
    # Half a pixel less, since pdfium rounds up.
    return (min(max(points * DPI / 72, MIN_LONG_SIDE), MAX_LONG_SIDE) - 0.5) / points


@contextmanager
def _opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    try:
        with _lock, closing(pdfium.PdfDocument(data)) as document:
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError("This PDF is encrypted. Save a copy without the password, and use that.") from error
        raise Damaged("PDF") from error

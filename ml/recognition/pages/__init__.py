"""Turns a file into upright RGB pages, going by its content and never by its name. Imports no torch."""

from collections.abc import Iterator

from PIL import Image

from ml.recognition.pages import pdf, pictures
from ml.recognition.pages.limits import MAX_BYTES, FileInfo, InputError, check_size
from ml.recognition.pages.text import TextLine

__all__ = ["MAX_BYTES", "FileInfo", "InputError", "TextLine", "inspect_file", "read_pages", "stated_text"]


def inspect_file(data: bytes) -> FileInfo:
    """Checks what can be checked without decoding; damage to the pixels shows only in `read_pages`."""
    check_size(data)
    return pdf.inspect(data) if pdf.is_pdf(data) else pictures.inspect(data)


def read_pages(data: bytes) -> Iterator[Image.Image]:
    """Decodes one page at a time, so that a long file never sits in memory whole."""
    info = inspect_file(data)
    reader = pdf if info.format == "PDF" else pictures
    for page in range(info.pages):
        yield reader.read_page(data, page)


def stated_text(data: bytes, page: int) -> list[TextLine]:
    """The text that a PDF itself states, in the pixels of the page as `read_pages` gives it. Pictures have none."""
    return pdf.read_text(data, page) if pdf.is_pdf(data) else []

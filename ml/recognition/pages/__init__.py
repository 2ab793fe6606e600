"""Turns a file into upright RGB pages, going by its content and never by its name. Imports no torch."""

from collections.abc import Iterator

from PIL import Image

from ml.recognition.pages import pdf, pictures
from ml.recognition.pages.limits import MAX_BYTES, FileInfo, InputError, check_size

__all__ = ["MAX_BYTES", "FileInfo", "InputError", "inspect_file", "read_pages"]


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

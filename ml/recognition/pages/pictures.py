"""Decodes picture files."""

import ctypes
import io
import itertools
import re
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pillow_heif
from PIL import ExifTags, Image, ImageOps, ImageSequence, TiffImagePlugin

from ml.recognition.pages.colour import to_rgb
from ml.recognition.pages.limits import MAX_PAGES, MAX_PIXELS, Damaged, FileInfo, InputError, check_page_count

# Our name, Pillow's name, and how a file begins. The signature lets us name a file that Pillow cannot open.
FORMATS = (
    ("PNG", "PNG", rb"\x89PNG"),
    ("JPEG", "JPEG", rb"\xff\xd8\xff"),
    ("WebP", "WEBP", rb"RIFF....WEBP"),
    ("TIFF", "TIFF", rb"II[*+]\0|MM\0[*+]"),
    ("GIF", "GIF", rb"GIF8[79]a"),
    ("BMP", "BMP", rb"BM.{13}\0\0\0"),
    ("HEIC", "HEIF", rb"....ftyp(hei[cxms]|hev[cxms]|m[is]f1)"),
)
TOO_MANY_PIXELS = f"This picture is too large: the limit is {MAX_PIXELS // 10**6} megapixels."
LARGE_PIXELS = 30_000_000
MOST_HEADER_READS = 20_000
# What Pillow's decoders raise on broken data.
DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, LookupError, struct.error)

pillow_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = MAX_PIXELS  # else Pillow warns of pictures that we accept


class _Header(io.BytesIO):
    """Pillow walks a header in Python, a few bytes at a time, and one of millions of parts would take it minutes."""

    reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        if self.reads > MOST_HEADER_READS:
            raise InputError("This picture has too much in it besides its pixels. Save it again as a PNG or JPEG.")
        return super().read(size)


def inspect(data: bytes) -> FileInfo:
    with _opened(data, _Header) as (name, image):
        pages = len(_page_frames(image))
        return FileInfo(name, f"image/{name.lower()}", pages)


def read_page(data: bytes, number: int) -> Image.Image:
    with _opened(data) as (_, image):
        image.seek(_page_frames(image)[number])
        _make_room_for(image)
        ImageOps.exif_transpose(image, in_place=True)
        page = to_rgb(image)
    del image
    _make_room_for(page)
    return page


def _make_room_for(image: Image.Image) -> None:
    """glibc keeps what was freed, which is some 400 MB after a few recognitions or one conversion."""
    if image.width * image.height > LARGE_PIXELS and sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)


@contextmanager
def _opened(data: bytes, as_file: type[io.BytesIO] = io.BytesIO) -> Iterator[tuple[str, Image.Image]]:
    name, plugin = _format(data)
    try:
        with Image.open(as_file(data), formats=[plugin]) as image:
            yield name, image
    except Image.DecompressionBombError as error:
        raise InputError(TOO_MANY_PIXELS) from error
    except DECODING_ERRORS as error:
        raise Damaged(name) from error


def _format(data: bytes) -> tuple[str, str]:
    for name, plugin, signature in FORMATS:
        if re.match(signature, data, re.DOTALL):
            return name, plugin
    names = ", ".join(name for name, _, _ in FORMATS)
    raise InputError(f"This is not a kind of file that Floorsmith reads. Use {names} or PDF.")


def _page_frames(image: Image.Image) -> list[int]:
    """Only a TIFF has pages: other formats' extra frames are animation, depth maps or previews."""
    if not isinstance(image, TiffImagePlugin.TiffImageFile):
        return [_checked_frame(image)]
    frames = (_checked_frame(image) for _ in ImageSequence.Iterator(image) if not _is_thumbnail(image))
    pages = list(itertools.islice(frames, MAX_PAGES + 1))
    check_page_count(len(pages))
    if not pages:
        raise Damaged("TIFF")
    return pages


def _is_thumbnail(image: TiffImagePlugin.TiffImageFile) -> bool:
    return bool(image.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & 1)


def _checked_frame(image: Image.Image) -> int:
    # Pillow only warns until twice its limit.
    if image.width * image.height > MAX_PIXELS:
        raise InputError(TOO_MANY_PIXELS)
    return image.tell()

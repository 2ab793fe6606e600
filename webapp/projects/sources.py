"""Tells the kinds of upload apart, by their content."""

import os
import re
from typing import IO

from ml.plan.geojson import GeoJSONError
from ml.plan.geojson.read import load_json
from ml.plan.geojson.schema import survey
from ml.plan.masks import is_masks, open_masks
from ml.recognition.pages import FileInfo, InputError, inspect_file
from ml.recognition.pages.limits import check_size

ZIP_START = b"PK\x03\x04"
DIRECTORY_BYTES = 4096  # a zip lists its files at its end


def inspect_source(data: bytes) -> FileInfo:
    """A plan that is vectors or masks already has no pages. Raises InputError."""
    check_size(data)
    try:
        if is_masks(data):
            open_masks(data).close()
            return FileInfo("NPZ", "application/zip", pages=0)
        if re.match(rb"(\xef\xbb\xbf)?\s*+\{", data):
            survey(load_json(data))
            return FileInfo("GeoJSON", "application/geo+json", pages=0)
    except GeoJSONError as error:
        raise InputError(str(error)) from None
    return inspect_file(data)


def is_archive(file: IO[bytes]) -> bool:
    """Any zip but masks. Reads only its two ends."""
    start = file.read(4)
    file.seek(max(0, file.seek(0, os.SEEK_END) - DIRECTORY_BYTES))
    end = file.read()
    file.seek(0)
    return start == ZIP_START and not is_masks(start + end)

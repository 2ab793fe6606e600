"""What an input file may be, and how a refusal is worded."""

from dataclasses import dataclass

MAX_BYTES = 50 * 2**20
MAX_PIXELS = 100_000_000
MAX_PAGES = 30


class InputError(Exception):
    """Something is wrong with the user's file. The message is written for them."""


class Damaged(InputError):
    def __init__(self, format_name: str) -> None:
        super().__init__(f"This {format_name} file is truncated or damaged. Download or save it again.")


@dataclass(frozen=True)
class FileInfo:
    format: str
    media_type: str
    pages: int


def check_size(data: bytes) -> None:
    if not data:
        raise InputError("This file is empty.")
    if len(data) > MAX_BYTES:
        raise InputError(f"This file is too large: the limit is {MAX_BYTES // 2**20} MB.")


def check_page_count(pages: int) -> None:
    if pages > MAX_PAGES:
        raise InputError(f"This file has too many pages: the limit is {MAX_PAGES} pages.")

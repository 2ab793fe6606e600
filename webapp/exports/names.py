"""Users' text, made safe for each place that it goes."""

import re

from ml.plan.document import Floor

MAX_STEM_BYTES = 150


def plain(text: str) -> str:
    """One line, without the characters that XML or UTF-8 cannot hold."""
    return " ".join(re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text).split())


def file_stem(text: str, max_bytes: int = MAX_STEM_BYTES) -> str:
    """Legal on every common file system, and never a path or a hidden file."""
    stem = re.sub(r'[<>:"/\\|?*\u202a-\u202e\u2066-\u2069]', "_", plain(text))
    return stem.encode()[:max_bytes].decode(errors="ignore").strip(". ") or "plan"


def floor_name(floor: Floor, number: int) -> str:
    return plain(floor.name) or f"Floor {number + 1}"

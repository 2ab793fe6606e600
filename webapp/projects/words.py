"""The forms in which a project's words are searched and sorted, alike on every database."""

import re
import unicodedata

SORT_KEY_LENGTH = 200


def folded(text: str) -> str:
    """Without case or accents, which SQLite ignores in ASCII only."""
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter)
    ).casefold()


def sort_key(name: str) -> str:
    """Puts "Flat 2" before "Flat 10"."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(8), folded(name))[:SORT_KEY_LENGTH]


def named(name: str, address: str = "") -> dict[str, str]:
    """The fields of a project with these words."""
    return {"name": name, "address": address, "sort_key": sort_key(name), "search_text": folded(f"{name} {address}")}

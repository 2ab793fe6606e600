"""Says which room or floor a printed name means."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from ml.plan.document import RoomType

SHORTEST_COMPOUND, SHORTEST_MISREAD = 5, 6
MOST_WORDS = 5  # more make a note, not a name
# "2H+K" is a whole Finnish flat, and "1LDK" or "1K" a whole Japanese one.
_WHOLE_HOME = re.compile(r"\d\s*h\s*[+,]|^h\s*\+|^\d\s*s?l?d?k$|floor area|total", re.IGNORECASE)
_DATA = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))


def _words(text: str) -> list[str]:
    """Lower case, without accents; dotted initials such as W.I.C. are one word."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    plain = re.sub(r"(?<![a-z])([a-z])[. ](?=[a-z](?![a-z]))", r"\1", unicodedata.normalize("NFC", plain))
    plain = re.sub(r"(?<=[a-z])0|0(?=[a-z]{2}|h)", "o", plain)
    return re.findall(r"[a-z]+|[^\W\d_a-z]+", plain)


def _terms(listed: str) -> list[str]:
    return ["".join(_words(term)) for term in listed.split(",")]


_ROOMS: dict[str, RoomType] = {
    term: use for use, languages in _DATA["rooms"].items() for listed in languages.values() for term in _terms(listed)
}
_LEVELS = {term: int(level) for level, listed in _DATA["floors"].items() for term in _terms(listed)}
_NUMBERED = _terms(_DATA["numbered_floors"]["words"])


@lru_cache(maxsize=1024)
def room_types(text: str) -> tuple[RoomType, ...]:
    """The uses that a name mentions, in its order: "Kitchen / Diner" has two, and a note or a size has none."""
    words = _words(text)
    if len(words) > MOST_WORDS or _WHOLE_HOME.search(text):
        return ()
    # One or two letters among other words are more often a code than a name.
    is_bare = len([word for word in words if word not in ("m", "x", "j")]) == 1 or bool(re.search("[+/]", text))
    found = [term for term in _matches(words, list(_ROOMS)) if is_bare or len(term) > 2 or not term.isascii()]
    return tuple(dict.fromkeys(_ROOMS[term] for term in found))


def is_name(text: str) -> bool:
    return bool(room_types(text)) or floor_level(text) is not None


def may_be_misspelt(text: str) -> bool:
    """Whether it names a room or floor, and has a word that the vocabulary does not spell so."""
    if not is_name(text):
        return False
    words = _words(text)
    terms = "".join(_matches(words, [*_ROOMS, *_LEVELS, *_NUMBERED]))
    return any(len(word) > 2 and word not in terms for word in words) or terms not in "".join(words)


@lru_cache(maxsize=1024)
def floor_level(text: str) -> int | None:
    """How far above the ground the floor that a caption names is; None if the text is no caption."""
    words = _words(text)
    if len(words) > MOST_WORDS + 1:
        return None
    if term := next(_matches(words, list(_LEVELS)), None):
        return _LEVELS[term]
    number = re.search(r"(?<![\d.,])\d{1,2}(?![\d,]|\.\d)", text)
    is_numbered = len(words) <= 3 and "area" not in words and any(word in _NUMBERED for word in words)
    if is_numbered and (number or {"etage", "obergeschoss"} & set(words)):
        return int(number[0]) if number else 1
    return None


def _matches(words: list[str], terms: list[str]) -> Iterator[str]:
    """From left to right, the term that explains the most words."""
    start = 0
    while start < len(words):
        for stop in range(min(len(words), start + 4), start, -1):
            if term := _match("".join(words[start:stop]), terms, is_one_word=stop == start + 1):
                yield term
                start = stop - 1
                break
        start += 1


def _match(word: str, terms: list[str], is_one_word: bool) -> str | None:
    if word in terms:
        return word
    if not word.isascii():
        inside = [term for term in terms if len(term) > 1 and not term.isascii() and term in word]
    else:
        inside = [t for t in terms if len(t) >= SHORTEST_COMPOUND and (word.endswith(t) or word.startswith(t))]
    shortest = SHORTEST_MISREAD if word.isascii() else 4
    alike = process.extract(word, terms, scorer=Levenshtein.distance, score_cutoff=1)
    near = [term for term, _, _ in alike if len(term) >= shortest]
    return max(near if is_one_word or len(word) > 8 else [], key=len, default=None) or max(
        inside if is_one_word else [], key=len, default=None
    )

"""Parses printed lengths, room sizes and areas.

A print rarely gives its unit, and a reader often drops foot and inch marks, so each function returns every meaning
that the text could have. They lie far enough apart for a rough idea of the scale to choose between them.
"""

import re
import unicodedata

from ml.plan.units import METRES_PER_FOOT, METRES_PER_INCH

SQUARE_METRES_PER_MAT = 1.62  # the least that Japanese listings may count as one 帖
METRIC = {"mm": 0.001, "cm": 0.01, "m": 1.0}
_MARKS = str.maketrans("’‘′`´”“″×*—–−°", "'''''\"\"\"xx---'")
_LENGTH = r"\d[\d.,'\"\- ]*(?:(?:mm|cm|m|ft|feet|in)\.? ?(?:\d{1,2} ?(?:in)?)?)?"
_NUMBER = r"\d{1,3}(?:[, ]\d{3})+(?:\.\d+)?|\d+(?:[.,] ?\d+)?"
_AREA_UNITS = {
    r"m2|m\?|sq\.? ?m|square met|平米|平方米|м2": 1.0,
    r"sq\.? ?f|sf\b|s\.f|ft2|square f": METRES_PER_FOOT**2,
    r"帖|畳|j\b": SQUARE_METRES_PER_MAT,
}


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_MARKS)).lower().replace("''", '"').strip()


def has_foot_marks(text: str) -> bool:
    return bool(re.search(r"\d ?(?:'|\"|ft\b|feet)", _plain(text)))


def lengths(text: str, may_be_feet: bool = True) -> list[float]:
    """The metres that a text could mean if it is one length and nothing else. Bare numbers may be feet, or not."""
    text = re.sub(r" ?[13]/[24]\"?$", '"', _plain(text).strip("()[]<>-←→ "))
    if match := re.fullmatch(r"(\d{1,3}) ?(?:'|ft\.?|feet)[ \-.]*(\d{1,2})? ?(?:\"|'|in\.?)?", text):
        return _imperial(match[1], match[2] or "0")
    if match := re.fullmatch(r"(\d{1,3}) ?[\-\"] ?(\d{1,2})? ?[\"']?", text):
        feet = _imperial(match[1], match[2] or "0") + ([] if match[2] else _unmarked(match[1]))
        return feet if may_be_feet else []
    if not (match := re.fullmatch(rf"({_NUMBER}|\d{{1,2}}\.\d{{3}})\.? ?(mm|cm|m|\"|')?", text)):
        return []
    digits, unit = re.sub(r"\D", "", match[1]), match[2]
    if not 0 < len(digits) <= 6 or not int(digits):
        return []
    whole, _, decimals = re.sub(r"[, ]+|\. ", ".", match[1]).partition(".")
    if not decimals:
        if digits[0] == "0":
            return []  # a code, or a number read upside down
        if unit == "m":
            return [float(digits)] if len(digits) < 3 else [int(digits) / 100]  # the point was lost
        metric = [int(digits) * size for name, size in METRIC.items() if unit in (name, None)]
        return metric + (_unmarked(digits) if may_be_feet and unit not in METRIC else [])
    if not decimals.isdigit():
        return []
    value = float(f"{whole}.{decimals}")
    if len(decimals) == 3:  # metres, or thousands of millimetres
        return [value]
    if unit in METRIC:
        return [value * METRIC[unit]]
    feet = _imperial(whole, decimals) if unit == '"' else [value * METRES_PER_FOOT]
    return feet if unit else [value, *feet] if may_be_feet else [value]


def _imperial(feet: str, inches: str) -> list[float]:
    metres = int(feet) * METRES_PER_FOOT + int(inches) * METRES_PER_INCH
    return [metres] if int(inches) < 12 and metres else []


def _unmarked(digits: str) -> list[float]:
    """Feet and inches with their marks lost: 159 is 15'9."""
    splits = [(digits[:cut], digits[cut:] or "0") for cut in (1, 2) if 0 <= len(digits) - cut <= 2]
    return [
        metres for feet, inches in splits if len(inches) == 1 or inches[0] == "1" for metres in _imperial(feet, inches)
    ]


def room_sizes(text: str) -> list[tuple[list[float], list[float]]]:
    """Each "width x length" in a text, with what each side could mean."""
    sizes = []
    plain = re.sub(r"\b(max|min|approx)\w*\.?", "", _plain(text))
    # "12'4 (3.76m) x 9'0 (2.74m)" gives each side twice.
    plain = re.sub(r"\([^()x]*\)(?= ?x)", "", plain)
    for match in re.finditer(rf"({_LENGTH}) ?x ?({_LENGTH})", plain):
        first, second = (lengths(side.strip(" ,-"), may_be_feet="m" not in match[0]) for side in match.groups())
        if first or second:
            sizes.append((first, second))
    return sizes


def areas(text: str) -> list[float]:
    """The square metres of each area in a text. The unit must be printed, though its ² may be lost."""
    plain, found = _plain(text), []
    for unit, size in _AREA_UNITS.items():
        for match in re.finditer(rf"(?<![\d.,])({_NUMBER}) ?(?:{unit})", plain):
            is_grouped = re.search(r"[, ]\d{3}", match[1])
            number = re.sub("[, ]", "", match[1]) if is_grouped else match[1].replace(",", ".").replace(" ", "")
            found.append(float(number) * size)
    return [area for area in found if area]


def is_in_mats(text: str) -> bool:
    """Japanese rooms are measured to the walls' centre lines."""
    return bool(re.search(r"帖|畳|\dj\b", _plain(text)))

"""Picks out the names printed in a room."""

import re
import statistics

from ml.plan.document import RoomType
from ml.recognition.contents import Name, Space
from ml.recognition.pages import TextLine
from ml.recognition.text.vocabulary import room_types

# A size that follows a name on its line. The number in "Bedroom 2" is no size.
_SIZE = re.compile(r"[\s(:約-]*\d+\s*(?:[.,'’′\"”x×帖畳J]\s*\d|['’′帖畳J]|m[²2]?\b|sq).*$", re.IGNORECASE)
_WORD = re.compile(r"[A-Za-zÀ-ÿ' /&-]{3,24}")
LINE_SPACING = 1.35
SURE_LETTER, SURE_WORD = 0.85, 0.95
# These words also label fittings and ways in, so they name a room only if nothing else does and it is small.
FITTINGS: dict[RoomType, float] = {"closet": 12, "stairs": 14, "balcony": 500, "other": 500}


def names_in(space: Space, metres_per_unit: float) -> list[Name]:
    """The known names, the most prominent first."""
    names = [name for block in _blocks(space.lines) for name in _known(block)]
    area = space.outline.area * metres_per_unit**2
    rooms = [name for name in names if name.types[0] not in FITTINGS]
    names = rooms or [name for name in names if area < FITTINGS[name.types[0]]]
    return sorted(names, key=lambda name: -name.lines[0].height * min(len(name.text), 4) ** 0.5)


def unknown_name(space: Space, known: list[Name]) -> Name | None:
    """Any word set like the plan's known names, such as "Snug"."""
    if len(known) < 2:
        return None
    usual = statistics.median(name.lines[0].height for name in known)
    for block in _blocks(space.lines):
        text = _joined(block)
        is_alike = all(line.confidence > SURE_WORD and 0.8 < line.height / usual < 1.25 for line in block)
        if is_alike and len(text) > 3 and _WORD.fullmatch(text) and not room_types(text):
            return Name(text, (), tuple(block))
    return None


def _known(block: list[TextLine]) -> list[Name]:
    text = _joined(block)
    if types := room_types(text):
        is_initial = sum(map(str.isalpha, text)) == 1
        is_legible = not is_initial or (block[0].confidence > SURE_LETTER and text[0].isalpha() and not text.islower())
        return [Name(text, types, tuple(block))] if is_legible else []
    return [name for line in block for name in _known([line])] if len(block) > 1 else []


def _joined(block: list[TextLine]) -> str:
    return " ".join(_SIZE.sub("", line.text).strip(" ,:(") for line in block)


def _blocks(lines: list[TextLine]) -> list[list[TextLine]]:
    """Lines of words that stand one under another."""
    blocks: list[list[TextLine]] = []
    worded = [line for line in lines if re.search(r"[^\W\d_]", _SIZE.sub("", line.text))]
    for line in sorted(worded, key=lambda line: (line.centre / line.along).imag * abs(line.along)):
        above = next((block for block in blocks if _follows(block[-1], line)), None)
        if above:
            above.append(line)
        else:
            blocks.append([line])
    return blocks


def _follows(upper: TextLine, lower: TextLine) -> bool:
    heading = upper.along / abs(upper.along)
    offset = (lower.centre - upper.centre) / heading
    return (
        (lower.along / heading).real > 0.9 * abs(lower.along)
        and 0 < offset.imag < LINE_SPACING * upper.height
        and abs(offset.real) < max(abs(upper.along), abs(lower.along)) / 2
        and 0.7 < lower.height / upper.height < 1.4
    )

"""Sets a floor's scale from its printed numbers where they agree, and records the evidence."""

import math
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from ml.plan.document import Dimension, Floor, Measurement, Scale
from ml.recognition.contents import Space
from ml.recognition.pages import TextLine
from ml.recognition.scale.candidates import Number
from ml.recognition.scale.consensus import Consensus, find_consensus
from ml.recognition.scale.digit_count import count_digits
from ml.recognition.scale.dimension_lines import dimension_numbers
from ml.recognition.scale.estimate import USUAL_ERROR
from ml.recognition.scale.room_sizes import room_numbers, total_numbers
from ml.recognition.scale.scale_bars import bar_numbers
from ml.recognition.steps import Steps
from ml.recognition.text.reader import line_picture


def read_scale(
    page: NDArray[np.uint8], spaces: list[Space], lines: list[TextLine], guess: float, steps: Steps
) -> Consensus | None:
    """A total area is the loosest evidence, so it is heard only where the rest says nothing sure."""
    dimensions = list(dimension_numbers(page, lines, guess))
    if steps.digit_check:
        dimensions = [number for number in dimensions if _has_counted_digits(page, number)]
    numbers = [*room_numbers(spaces, guess), *dimensions, *bar_numbers(lines)]
    found = find_consensus(numbers, guess, steps.clustering)
    if found and found.is_sure:
        return found
    heard = {number.line for number in numbers}
    totals = total_numbers(spaces, [line for line in lines if line not in heard], guess)
    return find_consensus([*numbers, *totals], guess, steps.clustering)


def _has_counted_digits(page: NDArray[np.uint8], number: Number) -> bool:
    line = number.line
    return line.confidence == 1 or count_digits(line_picture(page, line).min(axis=2)) == sum(
        map(str.isalnum, line.text)
    )


def record_scale(floor: Floor, consensus: Consensus, label_ids: dict[TextLine, str]) -> None:
    """Numbers that agree too little are kept to show. They sharpen an estimate near them, which stays an estimate."""
    evidence = []
    for number, option, agrees in consensus.choices:
        element, is_used = number.room, agrees and consensus.is_sure
        if not is_used and not element:
            continue  # more likely a chance pair of marks than a dimension
        if option.ends:
            element, (start, end) = f"d{len(floor.dimensions) + 1}", ((z.real, z.imag) for z in option.ends)
            floor.dimensions.append(
                Dimension(id=element, start=start, end=end, metres=option.printed, origin="recognised")
            )
        label = label_ids[number.line]
        evidence.append(
            Measurement(
                source=number.source,
                label=label,
                element=element,
                printed=option.printed,
                drawn=option.drawn,
                is_used=is_used,
            )
        )
    if consensus.is_sure:
        source = Counter(m.source for m in evidence if m.is_used).most_common(1)[0][0]
        floor.scale = Scale(metres_per_unit=consensus.scale, source=source, uncertainty=round(consensus.uncertainty, 4))
    elif abs(math.log(consensus.scale / floor.scale.metres_per_unit)) < USUAL_ERROR:
        floor.scale.metres_per_unit = math.sqrt(consensus.scale * floor.scale.metres_per_unit)
    floor.scale.evidence = evidence

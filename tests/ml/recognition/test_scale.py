"""The scale from printed numbers, on text that is given rather than read."""

from itertools import pairwise

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.recognition.pages import TextLine
from ml.recognition.scale.candidates import Number, Option
from ml.recognition.scale.consensus import find_consensus
from ml.recognition.scale.digit_count import count_digits
from ml.recognition.scale.dimension_lines import dimension_numbers
from ml.recognition.scale.scale_bars import bar_numbers

SCALE = 0.02


def line(text, centre=0j, heading=1):
    return TextLine(text, centre, heading * 11 * len(text), 20)


def numbers(*errors):
    return [Number("room_sizes", line("4m"), [Option(4, 4 / SCALE / error)]) for error in errors]


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.floats(0.75, 1.3), st.lists(st.floats(0.99, 1.01), min_size=4, max_size=9), st.floats(1.15, 1.3))
def test_the_largest_cluster_decides_whatever_the_guess_and_a_misreading(guess, errors, misread):
    found = find_consensus(numbers(*errors, misread), SCALE * guess)
    assert found.is_sure
    assert found.scale == pytest.approx(SCALE, rel=0.011)
    assert sum(agrees for _, _, agrees in found.choices) == len(errors)


@pytest.mark.parametrize("errors", [(1.2,), (0.8, 0.9, 1.1, 1.25), (0.85, 0.85, 1.17, 1.17)])
def test_numbers_that_do_not_agree_are_not_trusted(errors):
    assert not find_consensus(numbers(*errors), SCALE).is_sure


def test_no_number_near_the_guess_gives_nothing():
    assert find_consensus(numbers(10, 10, 10), SCALE) is None


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize(("unit", "printed"), [("mm", "{}0"), ("cm", "{}")])
def test_a_dimension_chain_on_any_side_gives_the_scale_and_its_unit(quarters, unit, printed):
    page, stops = np.full((900, 900, 3), 255, np.uint8), [100, 280, 400, 640, 800]
    cv2.line(page, (stops[0], 60), (stops[-1], 60), (0, 0, 0))
    for stop in stops:
        cv2.line(page, (stop, 50), (stop, 70), (0, 0, 0))
    turn, middle = (-1j) ** quarters, 450 + 450j
    lines = [
        line(printed.format(2 * (b - a)), middle + (complex((a + b + 1) / 2, 48) - middle) * turn, turn)
        for a, b in pairwise(stops)
    ]
    found = find_consensus(list(dimension_numbers(np.rot90(page, quarters).copy(), lines, 1.2 * SCALE)), 1.2 * SCALE)
    assert found.is_sure
    assert found.scale == pytest.approx(SCALE, rel=0.01)


def test_a_number_with_no_line_is_no_dimension():
    assert not list(dimension_numbers(np.full((400, 400, 3), 255, np.uint8), [line("3600", 200 + 200j)], SCALE))


def test_a_scale_bar_is_read_from_its_numbers_but_a_grid_is_not():
    bar = [line(text, complex(50 * metres)) for metres, text in ((0, "0"), (1, "1"), (2, "2"), (5, "5 m"))]
    assert find_consensus(list(bar_numbers(bar)), 1.2 * SCALE).scale == pytest.approx(SCALE)
    assert not list(bar_numbers([line(str(number), complex(50 * number)) for number in range(1, 6)]))


@pytest.mark.parametrize("text", ["90", "3600", "3,29", "12450"])
def test_digits_are_counted_without_being_read(text):
    picture = np.full((48, 160), 255, np.uint8)
    cv2.putText(picture, text, (6, 36), cv2.FONT_HERSHEY_SIMPLEX, 1.1, 0, 2)
    assert count_digits(picture) == sum(map(str.isdigit, text))

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.recognition.text.numbers import areas, lengths, room_sizes

FOOT, INCH = 0.3048, 0.0254
seeded = settings(max_examples=200, deadline=None, derandomize=True)


def could_mean(readings, metres):
    return any(reading == pytest.approx(metres) for reading in readings)


@pytest.mark.parametrize(
    ("text", "metres"),
    [
        ("4.67m", [4.67]),
        ("3,29 m", [3.29]),
        ("320cm", [3.2]),
        ("３６４０mm", [3.64]),
        ("15'5", [15 * FOOT + 5 * INCH]),
        ("12’-4”", [12 * FOOT + 4 * INCH]),
        ("10 ft 6 in", [10 * FOOT + 6 * INCH]),
        ("15'13", []),
        ("0", []),
        ("Bedroom 2", []),
        ("", []),
    ],
)
def test_a_length_with_its_unit_has_one_meaning(text, metres):
    assert lengths(text) == pytest.approx(metres)


@seeded
@given(st.integers(3, 60), st.integers(0, 11), st.sampled_from(["{}'{}", "{}'{}\"", "{}'-{}\"", "{}′ {}″", "{}{}"]))
def test_feet_and_inches_survive_every_way_of_marking_them(feet, inches, form):
    assert could_mean(lengths(form.format(feet, inches)), feet * FOOT + inches * INCH)


@seeded
@given(st.integers(70, 3000))
def test_a_metric_length_survives_every_unit_and_separator(centimetres):
    metres, millimetres = centimetres / 100, centimetres * 10
    for text in (f"{metres:.2f}", f"{metres:.2f}".replace(".", ","), f"{centimetres}", f"{millimetres:,}"):
        assert could_mean(lengths(text), metres), text


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("15'5 x 10'10", (15 * FOOT + 5 * INCH, 10 * FOOT + 10 * INCH)),
        ("12'-4\" x 9'-0\"", (12 * FOOT + 4 * INCH, 9 * FOOT)),
        ("4.67m x 3,29m", (4.67, 3.29)),
        ("Kitchen 4.67 × 3.29 max.", (4.67, 3.29)),
        ("12'4 (3.76m) X 9'0 (2.74m)", (12 * FOOT + 4 * INCH, 9 * FOOT)),
    ],
)
def test_room_sizes(text, sides):
    ((first, second),) = room_sizes(text)
    assert could_mean(first, sides[0])
    assert could_mean(second, sides[1])


@pytest.mark.parametrize(
    ("text", "square_metres"),
    [
        ("12,5 m²", [12.5]),
        ("1,076 sq ft / 100 sq m", [100, 1076 * FOOT**2]),
        ("洋室 6.0帖", [9.72]),
        ("12.5", []),
        ("4.67m", []),
    ],
)
def test_areas(text, square_metres):
    assert areas(text) == pytest.approx(square_metres)


@seeded
@given(st.text("0123456789 .,'\"-xmc²帖()/½٣", max_size=24) | st.text(max_size=24))
def test_any_text_gives_positive_numbers_or_none(text):
    sides = [metres for size in room_sizes(text) for side in size for metres in side]
    assert all(value > 0 for value in (*lengths(text), *areas(text), *sides))

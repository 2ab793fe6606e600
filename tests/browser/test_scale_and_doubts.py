import re

import pytest
from playwright.sync_api import expect

from ml.plan.document import Dimension, Doubt, Label, Measurement, Scale
from tests.browser.editor import flat


def test_an_estimated_scale_shows_and_is_set_by_a_side_a_ruler_or_an_area(edit):
    editor = edit(flat("estimated"))
    warning = editor.button(re.compile("scale is estimated"))

    def scale_then_undo():
        expect(warning).to_be_hidden()
        floor = editor.floor()
        assert (floor.scale.source, floor.nodes) == ("manual", flat().nodes)
        editor.button("Undo").click()
        expect(editor.page.get_by_role("region", name="Areas")).to_contain_text("≈ 30.4 m²")
        return floor.scale.metres_per_unit

    expect(editor.rooms).to_have_text(["Lounge≈ 19.1 m²", "Study≈ 11.3 m²"])
    editor.click((100, 300))
    editor.button("Top side: ≈ 2.90 m").click()
    editor.fill("New length", "5.8")
    assert scale_then_undo() == pytest.approx(0.02)

    editor.fill("Area (sets scale)", "25.4475")
    assert scale_then_undo() == pytest.approx(0.015)

    warning.click()
    editor.page.get_by_label("Total area of the home").press_sequentially("1")
    editor.fill("Total area of the home", "≈ 30.4 m²")
    expect(warning).to_be_visible()
    editor.fill("Total area of the home", "121.68 m2")
    assert scale_then_undo() == pytest.approx(0.02)

    editor.button("Measure a known length").click()
    editor.drag((0, 450), (800, 450))
    editor.page.keyboard.type("12\n")
    assert scale_then_undo() == pytest.approx(0.015, rel=0.005)


def test_printed_numbers_are_shown_corrected_and_struck_out(edit):
    floor = flat()
    floor.labels = [
        Label(id=name, text=text, centre=(x, -60), width=80, depth=20, origin="recognised")
        for name, text, x in (("t1", "300", 150), ("t2", "800", 550))
    ]
    floor.dimensions = [Dimension(id="m1", start=(0, -40), end=(300, -40), origin="recognised")]
    evidence = [
        Measurement(source="dimension_lines", label="t1", element="m1", printed=3, drawn=300),
        Measurement(source="dimension_lines", label="t2", printed=8, drawn=500),
    ]
    floor.scale = Scale(metres_per_unit=0.013, source="dimension_lines", evidence=evidence)
    editor = edit(floor)
    editor.tab("Scale")
    expect(editor.page.get_by_text("Read from the dimension lines")).to_be_visible()
    x, y = map(round, editor.on_screen((550, -60))[0])
    red, green, _ = editor.pixels()[y, x]
    assert green > red + 5

    editor.fill("Read from 800", "5")
    assert editor.floor().scale.metres_per_unit == pytest.approx(0.01)
    editor.page.get_by_label("Use 800").click()
    editor.drag((300, -40), (150, -40))
    assert editor.floor().scale.metres_per_unit == pytest.approx(0.02, rel=0.02)
    editor.page.get_by_label("Use 300").click()
    assert editor.floor().scale.source == "estimated"


def test_doubts_are_zoomed_to_and_settled_by_a_click_or_a_key(edit):
    floor = flat("estimated")
    floor.doubts = [
        Doubt(kind="estimated_scale", message="A guess."),
        Doubt(kind="unsure_room", element="gone", message="Void."),
        Doubt(kind="unsure_opening", element="d1", message="Is this a door?"),
        Doubt(kind="no_door", element="study", message="No way in."),
        Doubt(kind="unsure_type", element="study", message="A study?"),
        Doubt(kind="unsure_room", element="lounge", message="Hard to see."),
    ]
    editor = edit(floor)
    card = editor.page.get_by_role("region", name="Check these")
    editor.button("Check these (5)").click()
    editor.button("Type this room's length").click()
    editor.press("Enter")
    expect(editor.page.get_by_text("Type a length")).to_be_visible()
    editor.page.keyboard.type("4.9\n")

    expect(card).to_contain_text("Is this a door?")
    box = editor.surface.bounding_box()
    assert editor.on_screen((420, 0))[0] == pytest.approx([box["width"] / 2, box["y"] + box["height"] / 2], abs=50)
    editor.press("2")
    editor.button("Add a door").click()
    editor.click((300, 200))
    card.get_by_role("button", name="Bedroom").click()
    expect(editor.button("Looks right")).to_be_focused()
    editor.press("Enter")

    expect(card).to_be_hidden()
    expect(editor.button(re.compile("Check these"))).to_be_hidden()
    floor = editor.floor()
    assert ([opening.kind for opening in floor.openings], floor.rooms[0].type) == (["window", "door"], "bedroom")
    assert floor.scale.source == "manual"

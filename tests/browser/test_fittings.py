import re

import pytest
from playwright.sync_api import expect


def test_a_door_is_slid_between_walls_resized_flipped_and_retyped(editor):
    editor.drag((420, 0), (600, 0))
    assert editor.floor().openings[0].offset == pytest.approx(300, abs=2)
    editor.drag((600, 0), (800, 200))
    editor.drag((800, 240), (800, 280))
    editor.press("h")
    editor.button("Flip swing").click()
    editor.button("Double door").click()
    (door,) = editor.floor().openings
    assert (door.wall, door.hinge, door.swing, door.leaf) == ("w3", "end", "left", "double")
    assert (door.offset, door.width) == pytest.approx((220, 120), abs=2)

    editor.button(re.compile("^Width")).click()
    editor.fill("New length", "90 cm")
    editor.inspector.get_by_role("button", name="Window").click()
    (window,) = editor.floor().openings
    assert (window.kind, window.width, window.hinge) == ("window", pytest.approx(90), None)


def test_doors_and_windows_are_added_by_a_click_or_a_drag(editor):
    editor.tool("Door")
    editor.click((308, 300), (550, 200))
    editor.tool("Window")
    editor.drag((450, 400), (700, 400))
    _, door, window = editor.floor().openings
    assert (door.wall, door.swing, door.width) == ("w7", "left", 80)
    assert (window.wall, window.kind, window.width) == ("w4", "window", pytest.approx(250, abs=2))


def test_furniture_is_placed_moved_turned_resized_and_duplicated(editor):
    editor.tool("Furniture")
    editor.button("Double bed").click()
    editor.click((720, 250))
    (bed,) = editor.floor().symbols
    assert (*bed.centre, bed.angle) == pytest.approx((695, 250, 90), abs=1)

    editor.drag((700, 250), (500, 200))
    handle = 495 + 100 + 24 / editor.view()[1]
    editor.drag((handle, 200), (497, 30))
    editor.drag((575, 300), (595, 340))
    editor.press("Control+d")
    editor.press("Shift+ArrowRight")
    bed, copy = editor.floor().symbols
    assert (bed.angle, bed.width, bed.depth) == pytest.approx((0, 180, 240), abs=3)
    assert (copy.centre[0] - bed.centre[0], copy.width) == pytest.approx((40, bed.width))


def test_text_dimension_lines_and_a_north_arrow(editor):
    editor.tool("Text")
    editor.click((400, 450))
    expect(editor.page.get_by_role("textbox", name="Text")).to_be_focused()
    editor.page.keyboard.type("Garden <side>\n")
    editor.tool("Measure")
    editor.drag((0, -40), (800, -42))
    expect(editor.button(re.compile(r"Length: (8\.0\d|7\.99) m"))).to_be_visible()
    editor.tab("Furniture")
    editor.button("North arrow").click()
    editor.click((100, 470))
    floor = editor.floor()
    assert ([label.text for label in floor.labels], floor.symbols[0].type) == (["Garden <side>"], "north")
    assert floor.dimensions[0].start[1] == floor.dimensions[0].end[1]


def test_several_things_are_selected_copied_pasted_and_deleted(editor):
    for _ in range(2):
        editor.button("Zoom out").click()
    editor.page.keyboard.down("Shift")
    editor.drag((-50, -50), (340, 450))
    editor.page.keyboard.up("Shift")
    expect(editor.inspector).to_contain_text("5 selected")
    editor.press("Control+c")
    editor.page.mouse.move(*editor.on_screen((1000, 200))[0])
    editor.press("Control+v")
    editor.drag((1000, 100), (952, 102))
    assert editor.outlines()[2] == (805, 5, 1095, 395)
    expect(editor.rooms.filter(has_text="Study")).to_have_count(2)

    editor.press("Control+a")
    editor.press("Backspace")
    floor = editor.floor()
    assert floor.ids() == []

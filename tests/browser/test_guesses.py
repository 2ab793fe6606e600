"""What is estimated or inferred stays so, and stays in sight."""

import pytest
from playwright.sync_api import expect

from tests.browser.editor import flat
from tests.plans import box_floor, house


def test_a_guessed_room_is_pasted_on_a_measured_floor_only_once_its_scale_is_set(edit):
    editor = edit(flat("estimated"), box_floor().model_copy(update={"id": "f2"}))
    floors = editor.page.get_by_role("navigation", name="Floors").get_by_role("button")

    def paste_upstairs():
        floors.last.click()
        editor.click((-20, 150))
        editor.press("Control+v")
        return editor.floor(1)

    editor.click((150, 200))
    editor.press("Control+c")
    assert len(paste_upstairs().walls) == 4
    expect(editor.page.get_by_text("Set the scale first")).to_be_visible()

    floors.first.click()
    editor.tab("Scale")
    editor.fill("Total area of the home", str(4 * (2.9 + 4.9) * 3.9 + 3.9 * 2.9))
    heights = [node.y for node in paste_upstairs().nodes]
    assert max(heights) - min(heights) == pytest.approx(800)


def test_the_summary_stays_beside_a_selection_on_a_tablet_and_a_phone(edit):
    editor = edit(flat("estimated"))
    editor.click((150, 200))
    for width in (820, 390):
        editor.page.set_viewport_size({"width": width, "height": 900})
        expect(editor.inspector).to_be_in_viewport()
        expect(editor.button("The scale is estimated. Set it")).to_be_in_viewport(ratio=1)


def test_3d_shows_what_is_inferred_in_violet_and_says_what_is_a_guess(edit):
    editor = edit(house("estimated"))
    editor.page.get_by_text("3D", exact=True).click()
    viewer = editor.page.get_by_role("region", name="3D view")

    def violet_pixels():
        expect(viewer).to_have_attribute("aria-busy", "false")
        red, green, blue = editor.pixels(viewer).T
        return ((red - green > 15) & (blue - red > 40)).sum()

    assert violet_pixels() > 500
    expect(viewer).to_contain_text("Sizes are estimated. Violet parts are inferred")
    editor.rooms.filter(has_text="Bathroom").click()
    editor.inspector.get_by_role("button", name="Reject").click()
    assert violet_pixels() == 0

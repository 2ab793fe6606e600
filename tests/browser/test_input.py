import random

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.editor import flat
from tests.server import ROOT

AXE = ROOT / "frontend/node_modules/axe-core/axe.min.js"


def test_the_canvas_pans_and_zooms_by_mouse_trackpad_touch_and_keys(editor):
    mouse, (fitted_origin, fitted_zoom) = editor.page.mouse, editor.view()
    editor.drag((100, 300), (150, 320))
    origin = editor.view()[0]
    assert (origin - fitted_origin) / fitted_zoom == pytest.approx([50, 20], abs=2)

    mouse.wheel(20, 10)  # two fingers on a trackpad
    editor.page.wait_for_timeout(400)
    assert editor.view()[0] - origin == pytest.approx([-20, -10], abs=1)
    mouse.wheel(0, -120)
    editor.page.wait_for_timeout(400)
    zoom = editor.view()[1]
    assert zoom > 1.15 * fitted_zoom

    editor.tool("Wall")
    for kind, reach in [("Start", 100), ("Move", 80), ("Move", 50)]:
        editor.touch(kind, (450 - reach, 400), (450 + reach, 400))
    editor.touch("End")
    assert editor.view()[1] == pytest.approx(zoom / 2, rel=0.02)
    editor.press("0")
    assert editor.view()[0] == pytest.approx(fitted_origin)
    expect(editor.button("Undo")).to_be_disabled()


def test_a_plan_is_drawn_on_a_tablet_by_finger_and_pen(edit):
    editor = edit()
    editor.page.set_viewport_size({"width": 820, "height": 1180})
    editor.swipe((-300, -300), (100, 0))
    editor.button("Wall").first.tap()
    for place in editor.on_screen((100, -300), (400, -300), (400, 0), (100, 0)):
        editor.page.touchscreen.tap(*place)
    editor.pen((250, -300), (250, 0))
    editor.button("Select").tap()
    editor.swipe((-300, -100), (-400, -100))
    rooms = [(-394, -294, 94, -6), (106, -294, 244, -6), (256, -294, 394, -6)]
    assert np.array(editor.outlines()) == pytest.approx(np.array(rooms), abs=5)

    editor.touch("Start", *editor.on_screen((250, -150)))
    expect(editor.page.get_by_role("menu")).to_be_visible()
    editor.touch("End")
    editor.page.get_by_role("menuitem", name="Delete").tap()
    expect(editor.rooms).to_have_count(2)


def test_the_plan_is_edited_by_keyboard_alone(editor):
    def reach(locator):
        for _ in range(80):
            if locator.evaluate("element => element === document.activeElement"):
                return editor.press("Enter")
            editor.press("Tab")
        pytest.fail(f"Tab never reaches {locator}")

    reach(editor.rooms.last.get_by_role("button"))
    reach(editor.button("Select a part"))
    part = editor.page.get_by_role("menuitem", name="Wall, right")
    expect(part).to_be_visible()
    for _ in range(editor.page.get_by_role("menuitem").all_inner_texts().index(part.inner_text()) + 1):
        editor.press("ArrowDown")
    editor.press("Enter")
    expect(editor.surface).to_be_focused()
    editor.press("Shift+ArrowRight")
    editor.press("ArrowLeft")
    assert editor.outlines()[0] == (5, 5, 304, 395)
    reach(editor.button("Top side: 2.99 m"))
    editor.page.keyboard.type("3.5\n")
    assert editor.outlines()[0] == (5, 5, 355, 395)


def test_every_panel_and_dialog_passes_axe(sample):
    page = sample.page
    page.emulate_media(reduced_motion="reduce")
    page.evaluate(AXE.read_text())

    def violations():
        page.wait_for_timeout(250)  # colours are in transition until then
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        return [(rule["id"], node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]]

    sample.rooms.first.click()
    assert violations() == []
    sample.button("Select a part").click()
    page.get_by_role("menuitem", name="Wall").first.click()
    for tab in ("Furniture", "Scale", "Floor"):
        sample.tab(tab)
        assert violations() == []
    for dialog in ("Shortcuts", "History", "Crop or rotate, and recognise again"):
        sample.button(dialog).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert violations() == []
        sample.press("Escape")


def test_the_server_accepts_random_gestures_and_undo_takes_them_all_back(editor):
    chance = random.Random(4)
    for _ in range(25):
        editor.surface.focus()
        editor.press(chance.choice("vvvwridn"))
        editor.drag(*[(chance.randrange(0, 801, 50), chance.randrange(0, 401, 50)) for _ in range(2)])
        editor.press(chance.choice(["s", "j", "b", "Delete", "Control+d", "ArrowUp", "Escape"]))
        editor.press("0")
    assert len(editor.floor().walls) > 10
    while editor.button("Undo").is_enabled():
        editor.press("Control+z")
    assert editor.floor() == flat()

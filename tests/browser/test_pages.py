import io
import os
import re
import signal

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import drop, layers, paste, rooms
from tests.pictures import saved
from webapp.projects.sample import SAMPLE_PLAN

BLANK = Image.new("RGB", (900, 600), "white")


@pytest.fixture
def plan(home):
    home.get_by_role("button", name="Try the sample").click()
    rooms(home)
    return home


def plan_box(page):
    """The middle and the width of what is drawn, in screen pixels."""
    ys, xs = np.nonzero(layers(page)[1][..., 3])
    return np.array([(xs.min() + xs.max()) / 2, (ys.min() + ys.max()) / 2]), np.ptp(xs)


def test_the_canvas_pans_and_zooms_by_mouse_trackpad_touch_and_keys(plan):
    fitted_middle, fitted_width = plan_box(plan)
    for _ in range(3):
        plan.get_by_role("button", name="Zoom out").click()
    middle, width = plan_box(plan)
    assert width == pytest.approx(fitted_width / 1.4**3, abs=4)

    plan.mouse.move(400, 400)
    plan.mouse.down()
    plan.mouse.move(460, 430, steps=6)
    plan.mouse.up()
    assert plan_box(plan)[0] - middle == pytest.approx([60, 30], abs=5)

    middle = plan_box(plan)[0]
    plan.mouse.wheel(20, 10)  # two fingers on a trackpad
    plan.wait_for_timeout(400)
    assert plan_box(plan)[0] - middle == pytest.approx([-20, -10], abs=2)

    plan.mouse.wheel(0, -120)
    plan.wait_for_timeout(400)
    assert plan_box(plan)[1] > 1.15 * width

    width = plan_box(plan)[1]
    touch = plan.context.new_cdp_session(plan)
    for kind, reach in [("touchStart", 100), *(("touchMove", reach) for reach in range(95, 45, -5)), ("touchEnd", 0)]:
        fingers = [{"id": side + 1, "x": 450 + side * reach, "y": 400} for side in (-1, 1) if reach]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert plan_box(plan)[1] == pytest.approx(width / 2, rel=0.15)

    plan.get_by_role("application").press("0")
    assert plan_box(plan)[0] == pytest.approx(fitted_middle)


def test_renaming_keeps_markup_as_text_and_deleting_removes_the_project(plan):
    name = '<img src=x onerror="throw 1"> & co'
    address = plan.url
    plan.get_by_role("button", name="Actions for").click()
    plan.get_by_role("menuitem", name="Rename").click()
    plan.get_by_role("textbox", name="Name").fill(name)
    plan.keyboard.press("Enter")
    expect(plan.get_by_role("heading", name=name)).to_be_visible()

    plan.get_by_role("link", name="All projects").click()
    card = plan.get_by_role("article").filter(has_text=name)
    expect(card).to_contain_text("estimated")
    expect(card.locator("img")).to_have_js_property("complete", True)
    assert card.locator("img").evaluate("image => image.naturalWidth") > 0
    card.get_by_role("button").click()
    plan.get_by_role("menuitem", name="Delete").click()
    plan.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(card).to_be_hidden()
    plan.goto(address)
    expect(plan.get_by_text("Project not found")).to_be_visible()


def test_each_page_with_a_plan_is_a_floor_and_the_others_are_named(home):
    sample, buffer = Image.open(SAMPLE_PLAN).convert("RGB"), io.BytesIO()
    sample.save(buffer, "PDF", save_all=True, append_images=[BLANK, sample.rotate(90, expand=True)], resolution=150)
    with home.expect_file_chooser() as chooser:
        home.get_by_role("button", name=re.compile("Add plans|Choose files")).click()
    chooser.value.set_files({"name": "brochure.pdf", "mimeType": "application/pdf", "buffer": buffer.getvalue()})
    expect(home.get_by_role("tab")).to_have_text(["Floor 1", "Floor 2"])
    expect(home.get_by_text("No plan was found on page 2.")).to_be_visible()
    width = plan_box(home)[1]
    home.get_by_role("tab", name="Floor 2").click()
    expect(home.locator("canvas")).to_have_count(2)
    assert plan_box(home)[1] != pytest.approx(width, abs=10)


def test_a_pasted_picture_with_no_plan_says_so_and_still_shows(home):
    paste(home, {"image.png": saved(BLANK, "PNG")})
    expect(home.get_by_role("alert")).to_contain_text("No floor plan was found")
    expect(home.locator("canvas").first).to_be_visible()
    expect(home.get_by_role("button", name="Download")).to_be_disabled()
    with home.expect_response("**/retry/") as retry:
        home.get_by_role("button", name="Try again").click()
    assert retry.value.ok
    expect(home.get_by_role("alert")).to_contain_text("No floor plan was found")


def test_bad_files_are_named_and_stop_no_other(home):
    drop(home, {"empty.png": b"", "good one.png": SAMPLE_PLAN.read_bytes(), "notes.jpg": b"just words"})
    expect(home.get_by_role("alert").filter(has_text="empty.png")).to_contain_text("This file is empty")
    expect(home.get_by_role("alert").filter(has_text="notes.jpg")).to_contain_text("not a kind of file")
    expect(home.get_by_role("article").filter(has_text="good one")).to_contain_text("rooms")


def test_the_api_reference_works_from_local_files(home, server):
    home.goto(f"{server.url}/api/docs/")
    expect(home.get_by_text("/api/projects/{id}/plan/").first).to_be_visible()


def test_a_worker_that_dies_is_replaced(home, server):
    os.kill(server.descendants()[0], signal.SIGKILL)
    home.get_by_role("button", name="Try the sample").click()
    assert rooms(home).count() >= 4

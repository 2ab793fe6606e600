import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from ml.plan.transform import apply
from tests.browser.editor import call, flat, new_project
from tests.pictures import saved
from tests.plans import box_floor
from webapp.projects.sample import SAMPLE_PLAN


def test_floors_are_added_named_aligned_reordered_merged_and_deleted(edit, signed_in):
    garden = new_project(signed_in, box_floor(name="Shed"))
    call(signed_in, "PATCH", f"projects/{garden}/", data={"name": "Garden"})
    editor = edit(flat())
    floors = editor.page.get_by_role("navigation", name="Floors").get_by_role("button")
    editor.choose("Add floor", "Blank")
    editor.drag((304, 3), (797, 404))  # onto the ghost's corners
    editor.tab("Floor")
    editor.fill("Floor name", "Loft")
    editor.fill("Ceiling height", "2,2")
    editor.button("Line up floors").click()
    editor.drag((0, 0), (297, 2))
    editor.button("Done").click()
    ground, loft = editor.saved().floors
    assert {(node.x, node.y) for node in loft.nodes} == {(300, 0), (800, 0), (800, 400), (300, 400)}
    assert (np.subtract(loft.datum, ground.datum), loft.ceiling_metres) == (pytest.approx([300, 0]), 2.2)

    editor.button("Move down").click()
    editor.choose("Add floor", "From another project")
    editor.page.get_by_label("Search projects").fill("gard")
    expect(editor.page.get_by_role("dialog").get_by_role("button", name="1 floor")).to_have_count(1)
    editor.page.get_by_role("dialog").get_by_role("button", name="Garden").click()
    expect(floors).to_have_text(["Loft", "Floor 2", "Shed"])
    expect(editor.page.get_by_text("60.7 m² on all 3 floors")).to_be_visible()
    floors.first.click()
    editor.button("Delete this floor").click()
    assert [floor.name for floor in editor.saved().floors] == ["", "Shed"]


def test_a_file_that_is_recognised_during_editing_waits_to_be_added(editor):
    with editor.page.expect_file_chooser() as chooser:
        editor.choose("Add floor", "From a file")
    chooser.value.set_files(SAMPLE_PLAN)
    expect(editor.page.get_by_text("You can go on editing")).to_be_visible()
    editor.drag((300, 100), (400, 100))
    expect(editor.button("Add to the plan")).to_be_visible()
    assert len(editor.saved().floors) == 1
    editor.button("Add to the plan").click()
    expect(editor.button("Add to the plan")).to_be_hidden()
    assert editor.outlines()[0] == (5, 5, 395, 395)
    assert len(editor.floor(1).rooms) >= 4


def test_an_added_file_that_fails_says_why_until_that_is_dismissed(edit):
    editor = edit()
    with editor.page.expect_file_chooser() as chooser:
        editor.choose("Add floor", "From a file")
    chooser.value.set_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": saved(Image.new("L", (99, 99)), "PNG")}
    )
    failure = editor.page.get_by_role("alert").filter(has_text="No floor plan was found")
    expect(failure.get_by_role("button", name="Try again")).to_be_visible()
    editor.button("Dismiss").click()
    expect(failure).to_be_hidden()


def test_a_turned_and_cropped_page_is_recognised_again_in_the_same_place(sample):
    def on_page(floor):
        corners = np.array([apply(floor.source.transform, (node.x, node.y)) for node in floor.nodes])
        return [*corners.min(axis=0), *corners.max(axis=0)]

    before = sample.floor()
    sample.page.get_by_role("slider", name="Image opacity").press("End")
    expect(sample.surface.locator("img")).to_have_css("opacity", "1")
    sample.tab("Floor")
    sample.button("Turn floor").click()
    sample.button("Crop or rotate, and recognise again").click()
    expect(sample.page.get_by_role("img", name="The page to crop")).to_have_css("rotate", "90deg")
    sample.button("Turn").click()
    sample.page.get_by_role("img", name="The page to crop").hover()
    box = sample.page.locator(".ReactCrop").bounding_box()
    sample.page.mouse.move(box["x"] + 8, box["y"] + 8)
    sample.page.mouse.down()
    sample.page.mouse.move(box["x"] + box["width"] - 4, box["y"] + box["height"] - 4, steps=4)
    sample.page.mouse.up()
    sample.button("Recognise").click()
    sample.button("Replace Floor 1").click()
    expect(sample.button("Replace Floor 1")).to_be_hidden()

    (after,) = sample.saved().floors
    region = call(sample.page, "GET", f"projects/{sample.project}/")["job"]["region"]
    assert region["angle"] == 180 and 0 < region["box"][0] < 0.05
    assert after.id != before.id
    assert on_page(after) == pytest.approx(on_page(before), abs=10)

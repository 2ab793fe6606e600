"""Completing a plan with the real worker. Nothing here depends on which rooms the weights propose."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from ml.plan.areas import totals
from ml.plan.geojson import from_geojson
from ml.plan.geometry import FloorGeometry
from tests.browser.editor import Editor, flat
from tests.browser.steps import drop, violations
from tests.partials import partial_geojson
from tests.plans import house


def partial():
    return from_geojson(partial_geojson()).floors[0]


def proposed(floor):
    return [room for room in floor.rooms if room.is_proposed]


def panel(editor):
    return editor.page.get_by_role("region", name="Complete this plan")


def alternatives(editor):
    return editor.page.get_by_role("group", name="Alternatives").get_by_role("button")


def complete(editor, button="Complete again"):
    """Gives what was sent."""
    with editor.page.expect_request("**/completions/") as request:
        editor.button(button).click()
    expect(panel(editor).get_by_role("status")).to_have_text(re.compile("might look|complete already|could be fitted"))
    return request.value.post_data_json


def test_alternatives_are_one_undo_step_and_verdicts_outlast_a_reload(edit):
    editor = edit(partial())
    page, given = editor.page, editor.floor()
    areas = page.get_by_role("region", name="Areas")
    net = f"{totals(FloorGeometry(given)).net:.1f} m²"
    expect(page.get_by_text("3 doors lead nowhere yet")).to_be_visible()
    complete(editor, "Complete this plan")
    first = editor.floor()
    assert len(proposed(first)) > 1 and first.rooms[:2] == given.rooms
    expect(areas).to_contain_text(f"{net}and ≈ {totals(FloorGeometry(first)).inferred:.1f} m² inferred")
    alternatives(editor).nth(1).click()
    second = editor.floor()
    assert second != first
    assert not violations(page)
    editor.press("Control+z")
    assert editor.floor() == given
    expect(editor.button("Undo")).to_be_disabled()
    alternatives(editor).first.click()

    page.get_by_role("list", name="Proposals").get_by_role("button", name="Accept").first.click()
    page.get_by_role("list", name="Proposals").get_by_role("button", name="Reject").last.click()
    expect(alternatives(editor)).to_have_count(0)
    judged = editor.floor()
    (kept,) = [room for room in judged.rooms if room.origin == "inferred" and not room.is_proposed]
    assert len(judged.rooms) == len(first.rooms) - 1

    page.reload()
    editor = Editor(page)
    editor.press("g")
    if proposed(judged):
        expect(page.get_by_role("list", name="Proposals").get_by_role("listitem")).to_have_count(len(proposed(judged)))
    sent = complete(editor)
    assert [room["id"] for room in sent["floor"]["rooms"]] == [*(room.id for room in given.rooms), kept.id]
    assert sent["hints"]["rejected"] == [judged.rejected[0].model_dump(mode="json")]
    editor.button("Accept all").click()
    whole = editor.floor()
    assert kept in whole.rooms and not proposed(whole)
    assert {room.origin for room in whole.rooms[2:]} == {"inferred"}
    expect(areas).to_contain_text(net)


def test_hints_are_sent_in_metres_and_those_not_met_are_shown(edit):
    editor = edit(partial())
    page = editor.page
    complete(editor, "Complete this plan")
    page.get_by_text("What you know of this floor").click()
    page.get_by_label("Bedrooms").select_option("0")
    editor.fill("Total area", "500 sq ft")
    page.reload()
    editor.button(re.compile("Review .* proposed|Complete this plan")).click()
    page.get_by_text("What you know of this floor (2 hints)").click()
    editor.button("Draw the outer boundary").click()
    corners = [(-200, -100), (500, -100), (500, 900), (-100, 900), (-200, 500)]
    editor.click(*corners, corners[0])
    assert np.array(editor.floor().boundary) == pytest.approx(np.array(corners), abs=30)
    editor.button("Redraw the boundary").click()
    editor.drag((-200, -100), (500, 900))
    assert not violations(page)
    hints = complete(editor)["hints"]
    assert (hints["bedrooms"], hints["bathrooms"], round(hints["square_metres"], 2)) == (0, None, 46.45)
    assert np.ptp(hints["boundary"], axis=0) == pytest.approx([700, 1000], abs=60) and len(hints["boundary"]) == 4
    expect(panel(editor)).to_contain_text(re.compile(r"misses a hint\. It has \d bedrooms?, not 0"))


def test_a_late_result_leaves_an_edit_alone(edit):
    editor, held = edit(partial()), []
    editor.page.route("**/completions/", lambda route: held.append(route))
    editor.button("Complete this plan").click()
    editor.click((170, 500))
    editor.fill("Name", "Nursery")
    edited = editor.floor()
    held[0].continue_()
    expect(panel(editor)).to_contain_text("You changed the plan in the meantime")
    assert editor.floor() == edited and edited.rooms[0].name == "Nursery"


def test_a_whole_plan_is_said_to_be_complete_and_a_refusal_is_explained(edit):
    floor = house()
    floor.rooms[2].origin = "user"
    editor = edit(floor)
    complete(editor, "Complete this plan")
    expect(panel(editor)).to_contain_text("This plan looks complete already")
    expect(editor.button("Undo")).to_be_disabled()

    vast = flat()
    vast.scale.metres_per_unit = 0.3
    editor = edit(vast)
    editor.press("g")
    expect(panel(editor).get_by_role("alert")).to_contain_text("Check its scale")


def test_an_inferred_room_is_hatched_and_sets_no_scale_until_both_its_sizes_are_typed(edit):
    floor = flat("estimated")
    floor.rooms[1].origin, floor.rooms[1].confidence = "inferred", 0.6
    for element in (*floor.walls[1:4], floor.openings[0]):
        element.origin = "inferred"
    editor = edit(floor)

    def is_hatched():
        (left, top), (right, bottom) = np.array(editor.on_screen((560, 280), (680, 350)), int)
        return editor.pixels()[top:bottom, left:right].std(axis=(0, 1)).max() > 3

    assert is_hatched()
    editor.tab("Scale")
    editor.button("Measure a known length").click()
    editor.drag((310, 100), (790, 100))
    editor.page.get_by_label("New length").fill("5")
    editor.button("Set the scale anyway").click()
    expect(editor.button("The scale is estimated. Set it")).to_be_visible()
    editor.button("Undo").click()
    editor.click((450, 300))
    expect(editor.inspector).to_contain_text("60% likely")
    expect(editor.inspector.get_by_label("Area (sets scale)")).to_have_count(0)
    assert not violations(editor.page)

    editor.button(re.compile("Top side")).click()
    expect(editor.button(re.compile("Set the scale"))).to_have_count(0)
    editor.fill("New length", "4.5")
    assert editor.floor().rooms[1].origin == "inferred" and is_hatched()
    editor.fill("Measured depth", "4.2")
    measured = editor.floor()
    assert editor.outlines() == [(5, 5, 295, 395), (305, 5, 755, 425)] and measured.scale == floor.scale
    assert {element.origin for element in (*measured.rooms, *measured.walls, *measured.openings)} == {"user"}
    assert not is_hatched()
    editor.press("Control+z")
    editor.button("Mark as measured").click()
    assert editor.floor().rooms[1].origin == "user"


def test_rooms_that_were_slid_together_can_be_put_back(home):
    drop(home, {"noisy.geojson": json.dumps(partial_geojson(shifts=((0, 0), (12, -14)))).encode()})
    editor = Editor(home)
    banner = home.get_by_role("status").filter(has_text="Rooms were slid together")
    expect(banner).to_be_visible()
    tidied = editor.outlines()
    assert not violations(home)
    banner.get_by_role("button", name="Undo").click()
    expect(banner).to_be_hidden()
    as_given = editor.outlines()
    assert as_given != tidied
    assert np.subtract(as_given[1][:2], as_given[0][:2]) == pytest.approx([182, -344], abs=1)

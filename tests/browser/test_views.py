"""The canvas, the 3D view and the exports show one plan."""

import io

import numpy as np
import trimesh
from playwright.sync_api import expect
from scipy.ndimage import binary_opening

from ml.plan.document import Label, Symbol
from tests.browser.export_dialog import download
from tests.plans import house
from webapp.commands.benchmarks.gestures import script_bytes

SVG_TO_SCREEN = """([x, y, zoom]) => {
    const svg = document.querySelector("svg");
    for (const name of ["viewBox", "width", "height"]) svg.removeAttribute(name);
    for (const words of svg.querySelectorAll(".labels, .heading, .captions, .footer")) words.remove();
    svg.style = "position: fixed; inset: 0; width: 100%; height: 100%";
    svg.querySelector("#floor-1").setAttribute("transform", `translate(${x} ${y}) scale(${zoom})`);
}"""


def test_the_svg_is_what_the_canvas_shows(edit):
    floor = house()
    floor.symbols.append(Symbol(id="s2", type="sofa", centre=(700, 150), width=210, depth=90, angle=30))
    floor.labels = [Label(id="t1", text="note", centre=(700, 600), width=60, depth=20)]
    floor.rooms[0].anchor = (300, 150)  # off the bed, which the canvas would shade under the label
    floor.walls[7].origin = floor.openings[2].origin = "inferred"
    editor = edit(floor)
    editor.drag((400, 200), (450, 200))
    editor.press("Escape")
    svg = download(editor.page, "SVG")[1].decode()
    areas = [row.split("\n")[-1].removeprefix("≈ ") for row in editor.rooms.all_inner_texts()]
    assert len(areas) == 5 and all(f", {area}</title>" in svg for area in areas)

    (left, top), (right, bottom) = np.array(editor.on_screen((-100, -20), (1020, 860)), int)
    origin, zoom = editor.view()
    canvas = editor.pixels()[top:bottom, left:right]
    editor.page.goto("about:blank")
    editor.page.set_content(svg)
    editor.page.evaluate(SVG_TO_SCREEN, [*origin, zoom])
    export = editor.pixels()[top:bottom, left:right]
    # Type and hairlines differ by a pixel or two. A wall, room or fitting out of place would leave a patch.
    patches = binary_opening(abs(canvas - export).max(axis=2) > 22, np.ones((4, 4)))
    assert patches.mean() < 0.002
    assert binary_opening(abs(canvas - np.roll(export, 6, axis=1)).max(axis=2) > 22, np.ones((4, 4))).mean() > 0.01


def test_3d_loads_on_demand_follows_edits_and_can_be_orbited_and_walked(editor):
    page = editor.page
    assert 0 < script_bytes(page) < 300_000
    page.get_by_text("2D + 3D").click()
    viewer, model = page.get_by_role("region", name="3D view"), page.get_by_role("img", name="3D model")
    last = None

    def has_changed():
        nonlocal last
        expect(viewer).to_have_attribute("aria-busy", "false")
        before, last = last, editor.pixels(model)
        assert last.std() > 8
        return before is None or (abs(last - before).max(axis=2) > 10).mean() > 0.01

    assert has_changed() and not has_changed()
    with page.expect_response("**/api/model/") as response:
        editor.drag((800, 100), (600, 100))
    assert has_changed()
    assert response.value.body() == download(page, "GLB")[1]
    assert trimesh.load_scene(io.BytesIO(response.value.body()), "glb").extents[0].round(2) == 6.1

    model.drag_to(model, source_position={"x": 100, "y": 200}, target_position={"x": 200, "y": 200})
    assert has_changed()
    page.get_by_text("Walk", exact=True).click()
    assert has_changed()
    model.press("ArrowUp", delay=600)
    assert has_changed()
    expect(editor.button("Select")).to_have_attribute("aria-pressed", "true")


def test_repainting_only_what_a_drag_changes_leaves_no_trace(edit):
    editor = edit(house())
    editor.drag((400, 200), (250, 200), lift=False)
    editor.page.mouse.move(*editor.on_screen((470, 200))[0], steps=5)
    during = editor.pixels(editor.surface)
    editor.page.evaluate("document.fonts.dispatchEvent(new Event('loadingdone'))")  # repaints everything
    assert abs(during - editor.pixels(editor.surface)).max() < 60

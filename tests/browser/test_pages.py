import io
import os
import re
import signal

from PIL import Image
from playwright.sync_api import expect

from tests.browser.editor import Editor
from tests.browser.steps import drop, paste, rooms
from tests.pictures import saved
from tests.server import wait_for
from webapp.projects.sample import SAMPLE_PLAN

BLANK = Image.new("RGB", (900, 600), "white")


def test_renaming_keeps_markup_as_text_and_deleting_removes_the_project(sample):
    plan = sample.page
    name = '<img src=x onerror="throw 1"> & co'
    address = plan.url
    plan.get_by_role("button", name="Actions for").click()
    plan.get_by_role("menuitem", name="Rename").click()
    plan.get_by_role("textbox", name="Name").fill(name)
    plan.keyboard.press("Enter")
    expect(plan.get_by_role("heading", name=name)).to_be_visible()

    plan.get_by_role("link", name="All projects").click()
    card = plan.get_by_role("article").filter(has_text=name)
    expect(card).to_contain_text("m²")
    expect(card.locator("img")).to_have_js_property("complete", True)
    assert card.locator("img").evaluate("image => image.naturalWidth") > 0
    card.get_by_role("button").click()
    plan.get_by_role("menuitem", name="Delete").click()
    expect(card).to_be_hidden()
    plan.goto(address)
    expect(plan.get_by_text("Project not found")).to_be_visible()


def test_each_page_with_a_plan_is_a_floor_and_the_others_are_named(home):
    sample, buffer = Image.open(SAMPLE_PLAN).convert("RGB"), io.BytesIO()
    sample.save(buffer, "PDF", save_all=True, append_images=[BLANK, sample.rotate(90, expand=True)], resolution=150)
    with home.expect_file_chooser() as chooser:
        home.get_by_role("button", name=re.compile("Add plans|Choose files")).click()
    chooser.value.set_files({"name": "brochure.pdf", "mimeType": "application/pdf", "buffer": buffer.getvalue()})
    expect(home.get_by_role("navigation").get_by_role("button")).to_have_text(["Floor 1", "Floor 2"])
    expect(home.get_by_text("No plan was found on page 2.")).to_be_visible()
    home.get_by_role("button", name="Floor 2").click()
    expect(home.get_by_role("application").locator("img")).to_have_attribute("src", re.compile("/pages/2/"))


def test_a_pasted_picture_with_no_plan_says_so_and_can_be_drawn_over(home):
    paste(home, {"image.png": saved(BLANK, "PNG")})
    expect(home.get_by_role("alert")).to_contain_text("No floor plan was found")
    expect(home.get_by_role("img", name="The uploaded page")).to_be_visible()
    with home.expect_response("**/retry/") as retry:
        home.get_by_role("button", name="Try again").click()
    assert retry.value.ok
    home.get_by_role("button", name="Draw over it yourself").click()
    editor = Editor(home)
    expect(editor.button("Download")).to_be_disabled()
    editor.drag((100, 100), (500, 400))
    expect(editor.rooms).to_contain_text(["≈"])
    assert (editor.floor().source.width, editor.floor().scale.source) == (900, "estimated")


def test_bad_files_are_named_and_stop_no_other(home):
    drop(home, {"empty.png": b"", "good one.png": SAMPLE_PLAN.read_bytes(), "notes.jpg": b"just words"})
    expect(home.get_by_role("alert").filter(has_text="empty.png")).to_contain_text("This file is empty")
    expect(home.get_by_role("alert").filter(has_text="notes.jpg")).to_contain_text("not a kind of file")
    expect(home.get_by_role("article").filter(has_text="good one")).to_contain_text("rooms")


def test_the_api_reference_works_from_local_files(home, server):
    home.goto(f"{server.url}/api/docs/")
    expect(home.get_by_text("/api/projects/{id}/plan/").first).to_be_visible()


def test_a_worker_that_dies_is_replaced(home, server):
    starts = wait_for(lambda: server.output.count("Ready"))
    os.kill(server.descendants()[0], signal.SIGKILL)
    home.get_by_role("button", name="Try the sample").click()
    wait_for(lambda: server.output.count("Ready") > starts)
    assert rooms(home).count() >= 4

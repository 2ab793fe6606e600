import io
import os
import re
import subprocess
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from ml.plan.document import Plan
from tests.browser.editor import Editor, call, flat, new_project
from tests.browser.steps import drop, other_site, violations
from tests.plans import two_storeys
from tests.server import ROOT
from webapp import exports
from webapp.projects.sample import SAMPLE_PLAN

GEOJSON = exports.download(Plan(floors=[flat()]), "geojson", "flat").content


@pytest.fixture
def visitor(browser):
    """Someone else, on a phone."""
    with browser.new_context(viewport={"width": 390, "height": 780}, has_touch=True, is_mobile=True) as context:
        context.set_default_timeout(60_000)
        yield context.new_page()


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def choose(page, menu, item):
    button(page, menu).click()
    page.get_by_role("menuitem", name=item).click()


def saved_by(page, menu, item):
    with page.expect_download() as event:
        choose(page, menu, item)
    return event.value.suggested_filename, Path(event.value.path()).read_bytes()


def enter(page, link, submit, password):
    page.goto(link)
    page.locator("input[name=password]").fill(password)
    assert violations(page) == []
    button(page, submit).click()
    expect(page.get_by_text("Drop a floor plan here")).to_be_visible()


def test_fifty_files_with_a_bad_one_a_lost_one_and_two_cancelled_end_in_one_zip(signed_in, server):
    page, held = signed_in, []
    invitation = call(page, "POST", "invitations/", data={"email": "busy@example.com"})
    page.context.clear_cookies()
    enter(page, server.url + invitation["path"], "Create account", "fifty-at-once")
    panel, cards = page.get_by_role("region", name="Uploads"), page.get_by_role("article")
    files = {"lost.png": SAMPLE_PLAN.read_bytes(), "notes.jpg": b"just words"}

    def row(name):
        return panel.get_by_role("listitem").filter(has_text=name)

    page.route("**/api/projects/", lambda route: held.append(route), times=1)
    with server.paused():
        drop(page, files | {f"Flat {number}.geojson": GEOJSON for number in range(1, 49)})
        expect(panel.get_by_role("progressbar")).to_have_count(51)
        button(panel, "Cancel Flat 1.geojson").click()
        held[0].abort()
        expect(row("Flat 48.")).to_contain_text("Waiting its turn")
        button(panel, "Cancel Flat 2.geojson").click()
        expect(row("Flat 2.")).to_contain_text("Cancelled")
    expect(panel.get_by_role("status")).to_have_text("46 of 50 ready · 2 failed · 2 cancelled")
    expect(row("notes.jpg")).to_contain_text("not a kind of file")
    expect(row("lost.png")).to_contain_text("cannot be reached")
    expect(cards).to_have_count(47)
    button(panel, "Retry 4").click()
    expect(panel.get_by_role("status")).to_have_text("49 of 50 ready · 1 failed")
    names = zipfile.ZipFile(io.BytesIO(saved_by(page, "Download all", "GeoJSON")[1])).namelist()
    assert sorted(names) == sorted(["lost.geojson", *(f"Flat {number}.geojson" for number in range(1, 49))])

    page.get_by_label("Sort").select_option("By name")
    page.get_by_role("searchbox").fill("flat 4")
    expect(cards.get_by_role("link")).to_have_text([f"Flat {n}" for n in range(1, 49) if "4" in str(n)])
    page.get_by_label("Select Flat 4", exact=True).check()
    button(page, "Select all 13").click()
    assert violations(page) == []
    button(page, "Delete").click()
    expect(page.get_by_text("No project matches")).to_be_visible()
    button(page, "Undo").click()
    expect(cards).to_have_count(13)


def test_an_archive_is_dropped_like_any_file_and_the_bin_gives_back_or_deletes(editor):
    page = editor.page
    editor.drag((300, 100), (400, 100))
    name, archive = saved_by(page, "Actions for Untitled plan", "Save project archive")
    assert name == "Untitled plan.floorsmith"
    first = editor.project
    drop(page, {name: archive})
    page.wait_for_url(re.compile(f"/projects/(?!{first})"))
    assert Editor(page).outlines() == [(5, 5, 395, 395), (405, 5, 795, 395)]

    second = editor.project
    choose(page, "Actions for Untitled plan", "Duplicate")
    choose(page, "Actions for Untitled plan (copy)", "Delete")
    card = page.get_by_role("article").filter(has=page.locator(f"[href$='{second}']"))
    expect(card.locator("img")).to_have_js_property("complete", True)
    assert card.locator("img").evaluate("image => image.naturalWidth") > 0

    binned = page.get_by_role("article", name="Untitled plan (copy)")
    page.get_by_role("link", name="Bin").click()
    button(binned, "Restore").click()
    expect(binned).to_be_hidden()
    page.go_back()
    choose(page, "Actions for Untitled plan (copy)", "Delete")
    page.get_by_role("link", name="Bin").click()
    expect(binned).to_be_visible()
    assert violations(page) == []
    button(page, "Empty the bin").click()
    button(page.get_by_role("dialog"), "Delete for good").click()
    expect(page.get_by_text("The bin is empty")).to_be_visible()


def test_a_shared_plan_shows_on_a_phone_and_in_another_site_until_it_is_revoked(signed_in, server, visitor):
    page = signed_in
    page.goto(f"{server.url}/projects/{new_project(page, *two_storeys().floors)}")
    button(page, "Share").click()
    page.get_by_label("Address").fill("12 <b>Mill</b> Lane")
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        button(page, "Create link").click()
    link, embed = (page.get_by_role("textbox", name=name).input_value() for name in ("Link", "Embed"))
    assert violations(page) == []

    visitor.goto(link)
    expect(visitor.get_by_role("heading", level=1)).to_have_text("12 <b>Mill</b> Lane")
    expect(visitor.get_by_text("The scale of Attic is estimated")).to_be_in_viewport()
    expect(visitor.get_by_text("Inferred rooms, not measured")).to_be_in_viewport()
    visitor.get_by_label("Floor").select_option("Attic")
    drawing = visitor.get_by_role("img", name="Plan of Attic")
    visitor.wait_for_function("image => image.complete && image.naturalWidth", arg=drawing.element_handle())
    expect(visitor.get_by_label("Loading")).to_be_hidden()
    assert drawing.bounding_box()["width"] == 390
    button(visitor, "Zoom in").tap()
    visitor.wait_for_function("image => image.getBoundingClientRect().width > 500", arg=drawing.element_handle())
    button(visitor, "Rooms").tap()
    expect(visitor.get_by_role("listitem").filter(has_text="Bathroom")).to_contain_text("(inferred)≈")
    assert violations(visitor) == []

    with other_site(embed) as listing:
        visitor.goto(listing)
        frame = visitor.frame_locator("iframe")
        frame.get_by_text("3D", exact=True).click()
        expect(frame.get_by_role("region", name="3D view")).to_have_attribute("aria-busy", "false")
        expect(frame.get_by_role("alert")).to_have_count(0)
        button(page, "Revoke link").click()
        expect(button(page, "Create link")).to_be_visible()
        visitor.reload()
        expect(frame.get_by_text("This plan is not shared")).to_be_visible()


def test_an_admin_invites_someone_and_later_resets_their_password_without_mail(home, visitor):
    def shown_link():
        link = home.get_by_role("textbox", name="Link").input_value()
        home.keyboard.press("Escape")
        return link

    choose(home, "Account", "People")
    home.get_by_role("textbox", name="Email").fill("new+1@example.com")
    button(home, "Invite").click()
    enter(visitor, shown_link(), "Create account", "dormer-loft-9")
    choose(visitor, "Account", "Sign out")
    expect(visitor.get_by_role("link", name="Create an account")).to_have_count(0)
    visitor.get_by_role("link", name="Forgot your password?").click()
    expect(visitor.get_by_text("Ask an admin for a reset link")).to_be_visible()

    home.reload()
    choose(home, "Actions for new+1@example.com", "reset link")
    enter(visitor, shown_link(), "Save password", "mansard-roof-3")
    assert violations(home) == []

    choose(home, "Actions for new+1@example.com", "Delete for good")
    assert violations(home) == []
    button(home.get_by_role("dialog"), "Delete for good").click()
    expect(button(home, "Actions for new+1@example.com")).to_have_count(0)
    visitor.reload()
    expect(button(visitor, "Sign in")).to_be_visible()


def test_the_curl_lines_of_the_manual_give_an_svg_until_the_token_is_revoked(home, server, tmp_path):
    choose(home, "Account", "API tokens")
    home.get_by_placeholder("What it is for").fill("Manual")
    button(home, "Create token").click()
    token = home.get_by_role("dialog").get_by_role("textbox").input_value()
    home.keyboard.press("Escape")
    assert violations(home) == []

    lines = re.search(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)[1]
    (tmp_path / "plan.png").write_bytes(SAMPLE_PLAN.read_bytes())
    env = {"PATH": os.environ["PATH"], "URL": server.url, "TOKEN": token}

    def run():
        command = ["bash", "-e", "-o", "pipefail", "-c", lines]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=120)

    assert run().returncode == 0
    assert "m²" in "".join(ElementTree.parse(tmp_path / "plan.svg").getroot().itertext())
    row = home.get_by_role("listitem").filter(has_text="Manual")
    button(row, "Revoke").click()
    button(home.get_by_role("dialog"), "Revoke").click()
    expect(row).to_have_count(0)
    assert "401" in run().stderr

"""From a correction to a downloaded data set, with a second person in between."""

import json
import subprocess
import sys
import tarfile

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PASSWORD, violations
from tests.server import ROOT
from webapp.scratch.environment import default_settings

INSPECTOR = "inspector@example.com"


@pytest.fixture
def inspector(browser, server):
    command = [sys.executable, ROOT / "manage.py", "createsuperuser", "--noinput", "--email", INSPECTOR]
    subprocess.run(
        command, env=default_settings(str(server.data)) | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}, check=True
    )
    with browser.new_context(viewport={"width": 390, "height": 800}, reduced_motion="reduce") as context:
        page = context.new_page()
        page.goto(f"{server.url}/datasets")
        page.get_by_label("Email").fill(INSPECTOR)
        page.locator("input[name=password]").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        yield page


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def shows(page, words):
    """Also that it passes axe-core, and fits the screen."""
    expect(page.get_by_text(words).first).to_be_visible()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def submit(page, button):
    press(page, "Submit as reviewed")
    expect(page.get_by_role("button", name=button)).to_be_disabled()
    for layer in ("Rooms", "Walls"):
        page.get_by_role("checkbox", name=layer, exact=True).check()
    shows(page, "Submitting offers this plan for training.")
    press(page, button)
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_plan_is_returned_corrected_accepted_exported_and_withdrawn(sample, inspector, server):
    owner = sample.page
    owner.emulate_media(reduced_motion="reduce")
    submit(owner, "Submit for training")

    inspector.goto(f"{server.url}/datasets")
    shows(inspector, "a random 30%")
    press(inspector, "Start a check")
    inspector.get_by_role("textbox").fill("The <b>kitchen</b> is a study.")
    press(inspector, "Wrong")
    press(inspector, "Return the batch")
    shows(inspector, "Returned")

    press(owner, "Submit as reviewed")
    expect(owner.get_by_text("The <b>kitchen</b> is a study.")).to_be_visible()
    press(owner, "Cancel")
    sample.rooms.filter(has_text="Kitchen").click()
    press(owner, "Study")
    submit(owner, "Submit again")

    press(inspector, "Checks", "link")
    press(inspector, "Start a check")
    expect(inspector.get_by_role("figure", name="The machine's result")).to_contain_text("Kitchen")
    expect(inspector.get_by_role("figure", name="The correction")).to_contain_text("Study")
    shows(inspector, "The owner vouches for: Rooms · Walls.")
    press(inspector, "Right")
    press(inspector, "Accept the batch")
    expect(inspector.get_by_text("Accepted")).to_be_visible()

    press(inspector, "Statistics", "link")
    shows(inspector, "Study: 1")
    press(inspector, "Export", "link")
    press(inspector, "Export 1 plan")
    with inspector.expect_download(timeout=60_000) as event:
        press(inspector, "Download", "link")
    shows(inspector, "1 plan ·")
    with tarfile.open(event.value.path()) as archive:
        [entry] = json.load(archive.extractfile("floorsmith-dataset/manifest.json"))["images"]
    assert (entry["layers"], entry["passed_check"], len(entry["model_version"])) == (["rooms", "walls"], True, 12)

    owner.goto(f"{server.url}/datasets/yours")
    shows(owner, "Accepted")
    press(owner, "Withdraw Sample plan")
    expect(owner.get_by_text("You have not submitted any plans")).to_be_visible()
    inspector.reload()
    expect(inspector.get_by_text("has been withdrawn")).to_be_visible()

from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import paste, violations
from tests.pictures import saved


def test_an_admin_sees_the_workers_and_tries_a_failed_job_again(home):
    paste(home, {"image.png": saved(Image.new("RGB", (300, 200), "white"), "PNG")})
    expect(home.get_by_role("alert")).to_contain_text("No floor plan was found")
    home.get_by_role("button", name="Account").click()
    home.get_by_role("menuitem", name="Jobs and workers").click()
    expect(home.get_by_role("region", name="Recognition")).to_contain_text("1 worker")
    expect(home.get_by_role("region", name="Workers").get_by_role("listitem")).to_have_count(3)

    newest = home.get_by_role("region", name="Jobs").get_by_role("listitem").first
    retry = newest.get_by_role("button", name="Try again")
    first = retry.get_attribute("aria-label")
    retry.click()
    expect(retry).not_to_have_attribute("aria-label", first)
    expect(newest).to_contain_text("No floor plan was found")
    home.set_viewport_size({"width": 375, "height": 700})
    assert violations(home) == [] and home.evaluate("document.documentElement.scrollWidth <= innerWidth")

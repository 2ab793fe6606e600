import io
from urllib.parse import unquote

from PIL import Image
from playwright.sync_api import expect

from tests.browser.editor import call
from tests.browser.export_dialog import open_dialog, saved_by
from tests.browser.steps import violations
from tests.pictures import saved
from tests.plans import two_storeys
from tests.server import wait_for
from tests.webapp.exports.readers import pdf_text
from webapp.exports.options import DISCLAIMER


def previews(dialog, text):
    return wait_for(lambda: text in unquote(dialog.get_by_alt_text("will be exported").get_attribute("src")), 60)


def test_branding_is_previewed_downloaded_and_remembered(edit):
    page = edit(*two_storeys().floors).page
    page.emulate_media(reduced_motion="reduce")
    dialog = open_dialog(page)
    try:
        dialog.get_by_label("Address").fill("12 Mill Lane 寝")
        dialog.get_by_role("tab", name="Your branding").click()
        dialog.get_by_label("Agency").fill("Harbour <b>&")
        logo = {"name": "logo.png", "mimeType": "image/png", "buffer": saved(Image.new("RGB", (90, 30), "lime"), "PNG")}
        dialog.locator("input[type=file]").set_input_files(logo)
        assert previews(dialog, "Harbour &lt;b&gt;&amp;") and previews(dialog, "<image")
        assert violations(page) == []

        for button, suffix, has_logo in (("Download PNG", "", True), ("Unbranded copy", " (unbranded)", False)):
            name, png = saved_by(page, button)
            assert name == f"12 Mill Lane 寝{suffix}.png"
            assert (
                (0, 255, 0) in {c for _, c in Image.open(io.BytesIO(png)).convert("RGB").getcolors(10**6)}
            ) == has_logo

        dialog.get_by_role("radio", name="CSV").click()
        expect(dialog.get_by_role("row", name="Attic Gross external area")).to_contain_text("26.04")
        dialog.get_by_role("radio", name="PDF").click()
        with page.expect_response("**/api/branding/"):
            dialog.get_by_text("Letter").click()
            page.keyboard.press("Escape")

        page.reload()
        open_dialog(page).get_by_label("Floors").select_option("Floor 1")
        assert previews(dialog, "on Letter")
        name, pdf = saved_by(page, "Download PDF")
        assert name == "12 Mill Lane 寝 - Floor 1.pdf"
        assert "Harbour <b>&" in pdf_text(pdf) and DISCLAIMER in pdf_text(pdf) and "Attic" not in pdf_text(pdf)
    finally:  # the account is shared with other tests
        call(page, "PATCH", "branding/", data={"contact": "", "paper": "a4"})
        call(page, "DELETE", "branding/logo/")

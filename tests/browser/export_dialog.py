from pathlib import Path

from playwright.sync_api import expect


def open_dialog(page):
    page.get_by_role("button", name="Download", exact=True).click()
    return page.get_by_role("dialog", name="Download this plan")


def saved_by(page, button):
    """The name and the content of the file that a button downloads."""
    with page.expect_download() as event:
        page.get_by_role("button", name=button).click()
    return event.value.suggested_filename, Path(event.value.path()).read_bytes()


def download(page, name):
    dialog = open_dialog(page)
    dialog.get_by_role("radio", name=name).click()
    file = saved_by(page, f"Download {name}")
    dialog.get_by_role("button", name="Close").click()
    expect(dialog).to_be_hidden()
    return file

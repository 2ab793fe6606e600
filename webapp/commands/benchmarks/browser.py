"""Chromium, signed in, and ways to wait that end with the frame in which the user sees the result."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from playwright.sync_api import Page, sync_playwright

from webapp.commands.benchmarks.client import Client

EDITOR = "//*[@role='application'][not(@data-view='0 0 1')]"  # it has then fitted the plan to the window
PROJECTS = "//button[contains(., 'Try the sample')]"
# Playwright's own waits look only every 100 to 500 ms.
UNTIL_SHOWN = """path => new Promise((done, fail) => {
    setTimeout(() => fail(new Error(`Never shown: ${path}`)), 120000);
    const look = () => {
        if (!document.evaluate(path, document, null, XPathResult.BOOLEAN_TYPE).booleanValue) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    };
    const observer = new MutationObserver(look);
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    look();
})"""


def find_chromium() -> str:
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if program := shutil.which(name):
            return program
    raise CommandError("This needs Chromium on the PATH.")


@contextmanager
def signed_in_page(client: Client) -> Iterator[Page]:
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=find_chromium()) as browser:
        context = browser.new_context(base_url=client.url, viewport={"width": 1440, "height": 900})
        context.add_cookies([{"name": n, "value": value, "url": client.url} for n, value in client.cookies.items()])
        yield context.new_page()


def until_shown(page: Page, xpath: str) -> float:
    """Returns the page's clock."""
    return float(page.evaluate(UNTIL_SHOWN, xpath))


def visit(page: Page, path: str, xpath: str) -> None:
    """Also lets the page finish what it does on its own, which is no part of the next thing to be timed."""
    page.goto(path)
    until_shown(page, xpath)
    page.wait_for_timeout(300)

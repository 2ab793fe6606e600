import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.steps import create_account
from tests.server import Server, wait_for

expect.set_options(timeout=60_000)


# Not for the whole run: Playwright keeps an event loop going, and Django refuses to use its database beside one.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert program, "These tests need Chromium on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """Fails its test on any script error, and on any request that leaves this computer."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 800}, has_touch=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda to: to.url.startswith("http") and "//127.0.0.1:" not in to.url and faults.append(to))
        yield page
    assert not faults


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        wait_for(server.is_healthy)
        yield server


@pytest.fixture(scope="module")
def cookies(browser, server):
    with browser.new_context() as context:
        create_account(context.new_page(), server)
        return context.cookies()


@pytest.fixture
def home(page, server, cookies):
    """The list of projects, signed in."""
    page.context.add_cookies(cookies)
    page.goto(server.url)
    expect(page.get_by_role("button", name="Try the sample")).to_be_visible()
    return page

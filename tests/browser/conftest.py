import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.editor import Editor, flat, new_project
from tests.browser.steps import create_account
from tests.server import Server, wait_for
from webapp.commands.benchmarks.browser import find_chromium

expect.set_options(timeout=60_000)


# Not for the whole run: Playwright keeps an event loop going, and Django refuses to use its database beside one.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


@pytest.fixture
def page(browser):
    """Fails its test on any script error, and on any request that leaves this computer."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 800}, has_touch=True) as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda to: to.url.startswith("http") and "//127.0.0.1:" not in to.url and faults.append(to))
        yield page
    assert not faults


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        server.cookies = []
        wait_for(server.is_healthy)
        yield server


@pytest.fixture
def signed_in(page, server):
    if not server.cookies:
        create_account(page, server)
        server.cookies = page.context.cookies()
    page.context.add_cookies(server.cookies)
    page.goto(f"{server.url}/healthz")
    return page


@pytest.fixture
def home(signed_in, server):
    """The list of projects."""
    signed_in.goto(server.url)
    expect(signed_in.get_by_role("button", name="Try the sample")).to_be_visible()
    return signed_in


@pytest.fixture
def edit(signed_in, server):
    """Opens a new project that has these floors."""

    def open_editor(*floors):
        signed_in.goto(f"{server.url}/projects/{new_project(signed_in, *floors)}")
        return Editor(signed_in)

    return open_editor


@pytest.fixture
def editor(edit):
    return edit(flat())


@pytest.fixture
def sample(home):
    home.get_by_role("button", name="Try the sample").click()
    return Editor(home)

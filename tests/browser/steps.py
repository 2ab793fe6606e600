"""Things that a user does."""

import base64
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import expect

from tests.server import ROOT

AXE = ROOT / "frontend/node_modules/axe-core/axe.min.js"
EMAIL, PASSWORD = "agent@example.com", "bay-window-42"

TRANSFER = """files => {
    const transfer = new DataTransfer();
    for (const [name, data] of Object.entries(files)) {
        transfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
    }
    return transfer;
}"""


def submit_credentials(page, button, password=PASSWORD):
    page.get_by_label("Email").fill(EMAIL)
    page.locator("input[name=password]").fill(password)
    page.get_by_role("button", name=button).click()


def create_account(page, server):
    page.goto(server.setup_link)
    submit_credentials(page, "Create account")
    expect(page.get_by_text("Drop a floor plan here")).to_be_visible()


def _transfer(page, files):
    return page.evaluate_handle(TRANSFER, {name: base64.b64encode(data).decode() for name, data in files.items()})


def drop(page, files):
    event = {"dataTransfer": _transfer(page, files)}
    page.dispatch_event("header", "dragenter", event)
    expect(page.get_by_text("Drop to add your plan")).to_be_visible()
    page.dispatch_event("header", "drop", event)


def paste(page, files):
    script = "clipboardData => document.body.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true}))"
    page.evaluate(script, _transfer(page, files))


@contextmanager
def other_site(html):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(html.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        Thread(target=site.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}/"
        finally:
            site.shutdown()


def rooms(page):
    items = page.get_by_role("list", name="Rooms").get_by_role("listitem")
    expect(items.first).to_be_visible()
    return items


def violations(page):
    """What axe-core finds wrong with the page's accessibility."""
    page.evaluate(AXE.read_text())
    page.wait_for_timeout(250)  # for transitions to begin; their colours are not the page's
    page.wait_for_function("() => document.getAnimations().every((one) => !(one instanceof CSSTransition))")
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [(rule["id"], node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]]

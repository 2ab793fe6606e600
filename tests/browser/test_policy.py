"""The `page` fixture fails any test in which the content security policy stops something of ours."""

from tests.browser.steps import other_site

INJECT = """() => {
    document.head.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    document.head.append(Object.assign(document.createElement("style"), { textContent: "body { opacity: 0 }" }));
    return [window.ran ?? false, getComputedStyle(document.body).opacity];
}"""


def test_the_app_runs_nothing_inline_and_shows_in_no_frame(browser, server):
    with browser.new_context() as context, other_site(f'<iframe src="{server.url}/"></iframe>') as listing:
        page = context.new_page()
        page.goto(server.url)
        assert page.evaluate(INJECT) == [False, "1"]
        with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            page.goto(listing)

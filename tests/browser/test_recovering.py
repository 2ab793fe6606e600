"""The page gets over an outage by itself. A server that is really killed is in test_whole_path.py."""

import json

from playwright.sync_api import expect

from tests.browser.editor import Editor, call, flat, new_project
from tests.browser.steps import drop, rooms, violations
from webapp.outages import DISK_FULL, NO_DATABASE
from webapp.projects.sample import SAMPLE_PLAN


def answer_with(outage):
    return lambda route: route.fulfill(status=outage.status, body=outage.body, content_type="application/json")


def test_a_dropped_socket_is_opened_again_and_what_it_missed_is_fetched(signed_in, server):
    page, sockets, is_down = signed_in, [], [False]

    def relay(socket):
        sockets.append(socket)
        if not is_down[0]:
            socket.connect_to_server()

    page.route_web_socket("**/ws/projects/", relay)
    page.goto(f"{server.url}/projects/{new_project(page, flat())}")
    editor = Editor(page)
    is_down[0] = True
    sockets[-1].close()
    plan = json.loads(editor.saved().model_dump_json().replace("Lounge", "Parlour"))
    call(page, "PUT", f"projects/{editor.project}/plan/", data={"plan": plan, "base": 1})
    is_down[0] = False
    sockets[-1].close()
    expect(editor.rooms.filter(has_text="Parlour")).to_be_visible()
    expect(page.get_by_text("Reconnecting")).to_be_hidden()


def test_a_job_is_followed_over_a_socket_that_has_died_without_a_word(signed_in, server):
    page = signed_in
    page.route_web_socket("**/ws/projects/", lambda socket: None)
    page.clock.install()
    page.goto(server.url)
    with page.expect_response("**/api/projects/sample/") as created:
        page.get_by_role("button", name="Try the sample").click()
    while call(page, "GET", f"projects/{created.value.json()['id']}/")["job"]["state"] in ("queued", "running"):
        page.wait_for_timeout(100)
    page.clock.fast_forward(10_000)
    assert rooms(page).count() >= 4


def test_a_page_opened_during_an_outage_loads_after_it_and_saves_after_a_full_disk(signed_in, server):
    page = signed_in
    project = new_project(page, flat())
    page.route("**/plan/", answer_with(NO_DATABASE), times=1)
    page.route("**/api/session/", answer_with(NO_DATABASE))
    page.goto(f"{server.url}/projects/{project}")
    expect(page.get_by_text(NO_DATABASE.sentence)).to_be_visible()
    page.unroute("**/api/session/")
    editor = Editor(page)

    page.route("**/plan/", answer_with(DISK_FULL), times=2)
    editor.drag((300, 100), (400, 100))
    expect(editor.save_state).to_have_text("Kept on this device")
    assert editor.outlines()[0] == (5, 5, 395, 395)


def test_a_batch_waits_out_an_outage_and_the_file_that_met_it_can_be_retried(home):
    def cut_off(route):
        home.route("**/api/**", lambda later: later.abort())
        route.abort()

    home.route("**/api/projects/", cut_off, times=1)
    with home.expect_request("**/api/session/"):
        drop(home, dict.fromkeys(["first.png", "second.png"], SAMPLE_PLAN.read_bytes()))
    rows = home.get_by_role("region", name="Uploads").get_by_role("listitem")
    first, second = (rows.filter(has_text=name) for name in ("first", "second"))
    expect(first).to_contain_text("cannot be reached")
    expect(second).to_contain_text("Waiting to upload")
    home.unroute("**/api/**")
    expect(second).to_contain_text("rooms")
    first.get_by_role("button", name="Retry").click()
    expect(first).to_contain_text("rooms")


def test_a_project_that_is_added_elsewhere_joins_the_list(home):
    with home.expect_websocket():
        home.reload()
    home.wait_for_timeout(1000)  # past the fetch that a socket's opening brings
    project = new_project(home, flat())
    expect(home.locator(f"[href$='{project}']")).to_be_visible()


def test_the_editor_lives_on_when_a_part_of_it_cannot_be_fetched(page, edit):
    page.route("**/assets/Viewer-*", lambda route: route.abort())
    editor = edit(flat())
    editor.press("e")
    expect(page.get_by_text("This part could not be loaded")).to_be_visible()
    assert violations(page) == []
    editor.press("e")
    editor.drag((300, 100), (400, 100))
    assert editor.outlines()[0] == (5, 5, 395, 395)

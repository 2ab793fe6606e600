from playwright.sync_api import expect

from tests.browser.editor import Editor, call, flat
from tests.browser.steps import submit_credentials

SAVES = "**/plan/"


def drop_saves(route):
    route.abort() if route.request.method == "PUT" else route.continue_()


def second_tab(editor):
    page = editor.page.context.new_page()
    page.goto(editor.page.url)
    return Editor(page)


def test_unsent_edits_outlive_a_dropped_connection_and_a_reload(editor):
    editor.page.route(SAVES, drop_saves)
    editor.drag((300, 100), (400, 100))
    expect(editor.save_state).to_have_text("Kept on this device")
    editor.button("Download").click()
    expect(editor.page.get_by_role("alert")).to_contain_text("have not been saved yet")
    editor.page.reload()
    expect(editor.rooms).to_contain_text(["15.2 m²", "15.2 m²"])
    editor.page.unroute(SAVES)
    assert editor.outlines()[0] == (5, 5, 395, 395)


def test_a_save_whose_reply_was_lost_is_no_conflict(editor):
    def lose_reply(route):
        route.fetch()
        route.abort()

    editor.page.route(SAVES, lose_reply, times=1)
    editor.drag((300, 100), (400, 100))
    expect(editor.save_state).to_have_text("Kept on this device")
    editor.drag((400, 100), (500, 100))
    assert editor.outlines()[0] == (5, 5, 495, 395)


def test_another_tab_follows_and_never_overwrites_unasked(editor):
    other = second_tab(editor)
    editor.drag((300, 100), (400, 100))
    expect(other.rooms).to_contain_text(["15.2 m²", "15.2 m²"])

    for choice, mine, theirs, kept in [("Keep mine", 500, 200, 500), ("Take the other", 600, 100, 100)]:
        (partition,) = {node.x for node in editor.floor().nodes} - {0, 800}
        expect(editor.rooms).to_have_text(other.rooms.all_text_contents())
        other.page.route(SAVES, drop_saves)
        other.drag((partition, 100), (mine, 100))
        editor.drag((partition, 100), (theirs, 100))
        editor.saved()
        other.page.unroute(SAVES)
        expect(other.page.get_by_role("dialog")).to_contain_text("changed elsewhere")
        assert editor.outlines()[0][2] == theirs - 5
        other.button(choice).click()
        assert other.outlines()[0][2] == kept - 5

    other.button("Undo").click()
    assert other.outlines()[0][2] == 595


def test_the_first_result_is_restored_from_the_history(sample):
    first = sample.floor()
    sample.press("Control+a")
    sample.press("Delete")
    assert sample.floor().walls == []
    sample.button("History").click()
    sample.page.get_by_role("listitem").filter(has_text="As recognised").get_by_role("button").click()
    expect(sample.rooms).to_have_count(len(first.rooms))
    assert sample.floor().rooms == first.rooms
    history = call(sample.page, "GET", f"projects/{sample.project}/revisions/")
    assert [revision["kind"] for revision in history] == ["restored", "edited", "recognised"]


def test_a_change_that_the_server_refuses_says_why_and_can_be_undone(editor):
    editor.click((100, 300))
    editor.button("Top side: 2.90 m").click()
    editor.page.get_by_label("New length").fill("290")
    editor.button("Set the scale").click()
    expect(editor.page.get_by_role("alert")).to_contain_text("5 m thick")
    expect(editor.save_state).to_have_text("Not saved")
    editor.page.reload()
    editor.button("Undo it").click()
    assert editor.floor() == flat()


def test_a_name_that_is_being_typed_outlives_a_reload(editor):
    editor.click((100, 300))
    editor.page.get_by_label("Name", exact=True).fill("Den")
    editor.page.reload()
    expect(editor.rooms).to_contain_text(["Lounge", "Den"])


def test_a_draft_that_a_new_tab_has_sent_is_no_conflict(editor):
    editor.page.route(SAVES, drop_saves)
    editor.drag((300, 100), (400, 100))
    expect(editor.save_state).to_have_text("Kept on this device")
    second_tab(editor).saved()
    editor.page.unroute(SAVES)
    assert editor.outlines()[0] == (5, 5, 395, 395)


def test_an_edit_after_the_sign_in_has_lapsed_is_saved_on_signing_in(editor):
    editor.page.context.clear_cookies(name="floorsmith_session")
    editor.drag((300, 100), (400, 100))
    submit_credentials(editor.page, "Sign in")
    assert editor.outlines()[0] == (5, 5, 395, 395)

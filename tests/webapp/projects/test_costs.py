"""What must not grow with the number of projects, or with the size of their drawings."""

from webapp.commands.benchmarks.projects import requests_for
from webapp.commands.benchmarks.seeding import add_projects, count_queries
from webapp.projects.drawings import Shelf


def test_open_save_and_list_take_as_many_queries_among_many_projects_as_among_few(api, settings):
    def queries(ids):
        session = api.cookies[settings.SESSION_COOKIE_NAME].value
        return count_queries(session, [make() for make in requests_for(ids).values()])

    few = queries(add_projects(10, "Few"))
    assert queries(add_projects(70, "Many")) == few
    assert max(few) <= 15


def test_the_shelf_drops_what_was_used_longest_ago_to_stay_within_its_bytes():
    shelf, made = Shelf(2500), []

    def ask(key, size=1000):
        assert shelf.get_or_make(key, lambda: made.append(key) or bytes(size)) == bytes(size)
        assert shelf.size <= 2500

    for key in "abacab":
        ask(key)
    assert made == list("abcb")
    ask("larger than the shelf", 3000)

"""What must not grow with the number of projects."""

from webapp.commands.benchmarks.projects import requests_for
from webapp.commands.benchmarks.seeding import add_projects, count_queries


def test_open_save_and_list_take_as_many_queries_among_many_projects_as_among_few(api, settings):
    def queries(ids):
        session = api.cookies[settings.SESSION_COOKIE_NAME].value
        return count_queries(session, [make() for make in requests_for(ids).values()])

    few = queries(add_projects(10, "Few"))
    assert queries(add_projects(70, "Many")) == few
    assert max(few) <= 15

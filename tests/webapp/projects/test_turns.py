import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from rest_framework.test import APIClient

from webapp.projects.services import create_blank_project
from webapp.projects.views import plans

SAVES = 5


def test_saves_at_once_take_turns_on_sqlite_alone_and_all_are_stored(api, user, monkeypatch):
    save_plan, inside, crowds, all_are_in = plans.save_plan, set(), [], threading.Event()

    def watched(project, **fields):
        inside.add(project.pk)
        crowds.append(len(inside))
        if len(inside) == SAVES:
            all_are_in.set()
        all_are_in.wait(0.5 if connection.vendor == "sqlite" else 60)
        inside.remove(project.pk)
        return save_plan(project, **fields)

    def save(project):
        client = APIClient()
        client.cookies = api.cookies
        try:
            return client.put(f"/api/projects/{project.pk}/plan/", {"plan": {"floors": []}, "base": 0}).status_code
        finally:
            connection.close()

    monkeypatch.setattr(plans, "save_plan", watched)
    with ThreadPoolExecutor(SAVES) as pool:
        assert set(pool.map(save, [create_blank_project(owner=user) for _ in range(SAVES)])) == {200}
    assert max(crowds) <= 2 if connection.vendor == "sqlite" else max(crowds) == SAVES

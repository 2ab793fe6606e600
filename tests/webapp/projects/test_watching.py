"""The one watcher that serves all sockets."""

import asyncio

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.layers import InMemoryChannelLayer
from django.db import OperationalError

from ml.plan.document import Plan
from tests.plans import house
from tests.sockets import close, connect, next_project
from webapp.jobs import messages
from webapp.jobs.models import Job
from webapp.jobs.services import claim_job, finish_job
from webapp.projects import news, revisions, watching
from webapp.projects.news import Login, Reporter
from webapp.projects.services import create_blank_project, create_sample_project


@pytest.fixture
def no_hints(monkeypatch):
    for module in (messages, revisions):
        monkeypatch.setattr(module, "wake_sockets", lambda *_: None)
    monkeypatch.setattr(watching, "IDLE_SECONDS", 0.1)


def test_a_job_that_begins_and_ends_between_two_looks_is_still_reported(user, stranger):
    reporter, logins = Reporter(), {Login(user.pk, user.password, "session")}
    reporter.look(logins, set(), set(), False)
    own, _ = (create_sample_project(owner=owner) for owner in (user, stranger))
    Job.objects.update(state="failed")
    changes = reporter.look(logins, set(), set(), False).changes
    assert {owner: list(frames) for owner, frames in changes.items()} == {user.pk: [str(own.pk)]}
    assert reporter.look(logins, set(), set(), False).changes == {}


def test_a_look_takes_as_many_queries_for_many_sockets_and_jobs_as_for_one(user, stranger, django_assert_num_queries):
    for owners, sockets in (([user], 1), ([user, stranger] * 3, 250)):
        logins = {Login(owner.pk, owner.password, str(number)) for owner in owners for number in range(sockets)}
        (reporter := Reporter()).look(logins, set(), set(), False)
        for owner in owners:
            create_sample_project(owner=owner)
        with django_assert_num_queries(6):
            reporter.look(logins, set(), set(), True)
        with django_assert_num_queries(2):
            reporter.look(logins, set(), set(), False)


def test_every_socket_hears_of_a_save_whose_hint_was_lost_once_the_database_is_back(api, user, no_hints, monkeypatch):
    project = create_blank_project(owner=user)

    def fail(_):
        raise OperationalError

    async def scenario():
        sockets = [await connect(api) for _ in range(3)]
        await close(sockets.pop(0))
        with monkeypatch.context() as outage:
            outage.setattr(news, "_frames", fail)
            await sync_to_async(revisions.save_plan)(project, Plan(floors=[house()]), base=0, kind="edited", token="")
            assert await sockets[0].receive_nothing(0.3)
        for socket in sockets:
            assert (await next_project(socket))["revision"]["number"] == 1
            await close(socket)
        assert not watching._watchers

    async_to_sync(scenario)()


def test_the_end_of_a_job_in_another_process_reaches_a_socket_with_no_timer(
    api, project, worker, settings, tmp_path, monkeypatch
):
    settings.BROKER_DIR = tmp_path
    for timer in ("PROGRESS_SECONDS", "IDLE_SECONDS"):
        monkeypatch.setattr(watching, timer, 60)
    if not settings.REDIS_URL:  # a worker's layer in memory is not the web process's
        monkeypatch.setattr(messages, "get_channel_layer", InMemoryChannelLayer)

    async def scenario():
        socket = await connect(api)
        await next_project(socket)
        assert await socket.receive_nothing(0.3)
        job = await sync_to_async(claim_job)(project.job_id, worker)
        assert (await next_project(socket))["job"]["state"] == "running"
        await sync_to_async(finish_job)(job)
        assert (await next_project(socket))["job"]["state"] == "done"
        await close(socket)

    async_to_sync(scenario)()


def test_a_socket_that_is_slow_to_read_gets_only_the_newest_frame_of_each_project():
    async def scenario():
        inbox = watching.Inbox(Login(1, "", ""))
        for frames in ({"a": "first"}, {"b": "other"}, {"a": "second"}):
            inbox.put(frames)
        assert [await inbox.take(), await inbox.take()] == ["second", "other"]
        inbox.put({"a": "too late"})
        inbox.close()
        assert await inbox.take() is None

    asyncio.run(scenario())

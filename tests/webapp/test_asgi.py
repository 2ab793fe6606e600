"""Sockets, through the whole ASGI application."""

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from tests.sockets import close, connect, next_project
from webapp.accounts.models import User
from webapp.jobs.models import Job
from webapp.projects.services import create_sample_project


def test_a_socket_follows_the_jobs_row_with_no_message_to_wake_it(api, project):
    async def scenario():
        socket = await connect(api)
        assert (await next_project(socket))["job"]["state"] == "queued"
        await Job.objects.aupdate(state="running", stage="segmenting")
        assert (await next_project(socket))["job"]["stage"] == "segmenting"
        await Job.objects.aupdate(state="done")
        assert (await next_project(socket))["job"]["state"] == "done"
        assert await socket.receive_nothing(0.3)
        await close(socket)

    async_to_sync(scenario)()


def test_a_socket_hears_of_its_own_users_uploads_only(api, user, stranger):
    create_sample_project(owner=stranger)

    async def scenario():
        socket = await connect(api)
        await sync_to_async(create_sample_project)(owner=stranger)
        assert await socket.receive_nothing(0.3)
        own = await sync_to_async(create_sample_project)(owner=user)
        assert (await next_project(socket))["id"] == str(own.id)
        await close(socket)

    async_to_sync(scenario)()


@pytest.mark.parametrize("change", [None, {"is_active": False}, {"password": "another"}])
def test_signing_out_a_lock_or_a_new_password_closes_the_socket(api, project, change):
    async def scenario():
        socket = await connect(api)
        await next_project(socket)
        await (User.objects.aupdate(**change) if change else sync_to_async(api.logout)())
        assert (await socket.receive_output(5))["type"] == "websocket.close"
        await close(socket)

    async_to_sync(scenario)()


@pytest.mark.parametrize("origin", ["http://other.example", "http://localhost:9999", "null", None])
def test_a_socket_from_another_origin_is_refused(api, origin):
    assert async_to_sync(connect)(api, origin) is None

"""Every route, file and socket, tried by everyone who should not get in."""

from asgiref.sync import async_to_sync
from django.apps import apps
from rest_framework.test import APIClient

from tests.client import bearing, chunks_of
from tests.sockets import close, connect, next_project
from tests.stored import stored_files
from tests.webapp.access.routes import AUDIENCES, NEEDS_A_SESSION, path_of, served_routes
from webapp.routing import sockets

PRIVATE = ("user", "owner", "admin")


def calls(*audiences):
    return [call for call, audience in AUDIENCES.items() if audience in audiences]


def send(client, method, route, world):
    """The body names the owner's things in every field that takes any."""
    project = str(world.values["projects"])
    body = {"ids": [project, world.binned], "project": project, "owner": world.values["people"], "name": "Taken"}
    return getattr(client, method.lower())(path_of(route, world.values), None if method == "GET" else body)


def unexpected(client, some_calls, status, world):
    return {call: got for call in some_calls if (got := send(client, *call, world).status_code) != status}


def everything_stored():
    ours = [model for model in apps.get_models() if model.__module__.startswith("webapp")]
    rows = {repr(row) for model in ours if model.__name__ != "ApiToken" for row in model.objects.values()}
    tokens = apps.get_model("accounts.ApiToken").objects.values_list("digest", flat=True)
    return {*rows, *tokens, *stored_files()}


def test_every_route_and_socket_has_an_audience():
    assert set(served_routes()) == set(AUDIENCES)
    assert [str(route.pattern) for route in sockets.routes] == ["ws/projects/", ""]


def test_nobody_gets_past_a_route_that_is_not_theirs(world, api, user, rival):
    revoked = api.post("/api/tokens/", {"name": "Old"}).json()["key"]
    assert bearing(revoked).get(world.url).status_code == 200
    api.delete(f"/api/tokens/{user.api_tokens.get(name='Old').pk}/")
    rival_token = bearing(rival.post("/api/tokens/", {"name": "Mine"}).json()["key"])
    admin_token = bearing(world.admin.post("/api/tokens/", {"name": "Mine"}).json()["key"])
    forged = APIClient(enforce_csrf_checks=True)
    forged.cookies = world.admin.cookies
    in_session = [call for call in calls(*PRIVATE) if call[1].startswith(NEEDS_A_SESSION)]
    before = everything_stored()

    for who, client, some_calls, status in [
        ("anonymous", APIClient(), calls(*PRIVATE), 401),
        ("revoked token", bearing(revoked), calls(*PRIVATE), 401),
        ("share key as a token", bearing(world.values["share"]), calls(*PRIVATE), 401),
        ("another user", rival, calls("owner"), 404),
        ("another user's token", rival_token, [call for call in calls("owner") if call not in in_session], 404),
        ("an admin", world.admin, calls("owner"), 404),
        ("no admin", rival, calls("admin"), 403),
        ("the owner's token", bearing(world.token), in_session, 401),
        ("an admin's token", admin_token, in_session, 401),
        ("no CSRF token", forged, [call for call in AUDIENCES if call[0] != "GET"], 403),
    ]:
        assert not unexpected(client, some_calls, status, world), who
    assert everything_stored() == before

    for call in calls("user", "anyone"):
        response = send(rival if call in calls("user") else APIClient(), *call, world)
        assert not response.streaming and b"secret@" not in response.content, call
        assert b"Secret" not in response.content and b"agent@" not in response.content, call
    own = rival.post("/api/projects/blank/").json()["id"]
    assert rival.post(f"/api/projects/{own}/merge/", {"project": world.values["projects"]}).status_code == 404
    assert rival.get("/api/branding/logo/").status_code == 404
    assert everything_stored() >= before

    user.is_active = False
    user.save()
    for client in (api, bearing(world.token)):
        assert not unexpected(client, calls(*PRIVATE), 401, world)
    assert not unexpected(APIClient(), calls("link"), 404, world)


def test_those_same_addresses_work_for_whom_they_are_meant_and_run_nothing(world, api):
    clients = {"anyone": APIClient(), "link": APIClient(), "user": api, "owner": api, "admin": world.admin}
    for (method, route), audience in AUDIENCES.items():
        if method != "GET" or audience == "prometheus":  # tests/webapp/operations has its own test
            continue
        response = send(clients[audience], method, route, world)
        assert response.status_code == 200, route
        policy, kind = response["Content-Security-Policy"], response["Content-Type"]
        assert "default-src 'none'" in policy and response["X-Content-Type-Options"] == "nosniff", route
        assert ("frame-ancestors 'none'" in policy) == (route != "share/*"), route
        if kind.startswith(("text/html", "application/json", "application/vnd.oai")):
            assert "unsafe" not in policy, route
        else:
            assert policy.startswith("sandbox;") and "script-src" not in policy, route
            assert "private" in response["Cache-Control"], route
        if response.streaming:
            assert chunks_of(response)
    # Deleting comes last, and the project's last of all.
    for call in sorted(calls("owner"), key=lambda call: (call[0] == "DELETE", -len(call[1]))):
        assert send(api, *call, world).status_code in (200, 201, 204, 400, 409, 415), call


def test_a_revoked_link_opens_nothing_even_after_sharing_again(world, api):
    assert not unexpected(APIClient(), calls("link"), 200, world)
    api.delete(f"{world.url}share/")
    assert not unexpected(APIClient(), calls("link"), 404, world)
    api.put(f"{world.url}share/")
    assert not unexpected(api, calls("link"), 404, world)


def test_no_stored_file_has_an_address_of_its_own(world, api):
    files = stored_files()
    assert len(files) >= 4
    for folder in ("", "files/", "media/", "static/"):
        for response in (api.get(f"/{folder}{file}") for file in files):
            assert response.content == b"<html>" or response.json() == {"detail": "There is nothing at this address."}


def test_the_socket_takes_only_a_session_and_tells_only_its_user(world, api, rival, project, settings):
    async def scenario():
        assert await connect() is None
        assert await connect(authorization=f"Bearer {world.token}") is None
        assert await connect(api, path="/ws/other/") is None
        assert await connect(api, origin="http://localhost:9999") is None
        own, other = await connect(api), await connect(rival)
        assert (await next_project(own))["id"] == str(project.pk)
        assert await other.receive_nothing(0.2)
        settings.IS_HTTPS = True
        assert await connect(api, origin="http://localhost:8000") is None
        for socket in (own, other, await connect(api, origin="https://localhost:8000")):
            await close(socket)

    async_to_sync(scenario)()

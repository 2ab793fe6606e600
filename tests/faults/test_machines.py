"""Two web commands and a worker that start at once on an empty database, and share nothing but the services."""

import io
import json
import secrets
import shutil
import signal
import tarfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace
from urllib.parse import parse_qsl

import psycopg
import pytest
from PIL import Image

from ml.plan.geojson import from_geojson
from tests.faults.people import PASSWORD, Person, hears
from tests.partials import partial_geojson
from tests.pictures import saved
from tests.server import Command, Server, Workers, wait_for
from tests.stack import services

CONNECTIONS = 2


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = services().new_environment() | {"FLOORSMITH_DB_CONNECTIONS": str(CONNECTIONS)}
    folders = [tmp_path_factory.mktemp("machine") for _ in range(3)]
    with (
        Workers(folders[0], "--threads", "1", TMPDIR=str(folders[0]), **settings) as workers,
        Server(folders[1], 0, "--no-worker", TMPDIR=str(folders[1]), **settings) as one,
        Server(folders[2], 0, "--no-worker", "--processes", "2", TMPDIR=str(folders[2]), **settings) as two,
    ):
        agent = Person(one.url, "agent@example.com", one.setup_link)
        assert agent.call("GET", "projects/", two.url).ok
        yield SimpleNamespace(settings=settings, workers=workers.ready(), one=one, two=two, agent=agent)


def test_a_worker_that_shares_no_disk_does_every_kind_of_job(site):
    """Every data folder is taken away first, so none of them can have carried anything."""
    agent, commands = site.agent, (site.workers, site.one, site.two)
    for command in commands:
        shutil.rmtree(command.data)
    with agent.socket(site.two.url) as socket:
        project = agent.upload()
        heard = hears(socket, lambda heard: heard["job"]["state"] == "done")
    assert heard["revision"]["room_count"] >= 4
    picture = agent.call("GET", f"projects/{project}/pages/0/image/", site.two.url).content
    assert Image.open(io.BytesIO(picture)).width == heard["pages"][0]["width"]

    floor = from_geojson(partial_geojson()).floors[0].model_dump(mode="json")
    path = f"projects/{project}/completions/"
    path += f"{agent.ok('POST', path, json={'floor': floor})['id']}/"
    assert wait_for(lambda: agent.get(path)["result"])["alternatives"]

    agent.ok("PUT", f"projects/{project}/submission/", json={"revision": 1, "layers": ["rooms", "walls"]})
    agent.ok("POST", "datasets/export/", json={"has_unchecked": True})
    wait_for(lambda: agent.get("datasets/export/")["export"]["state"] == "done", 240, pause=0.2)
    with tarfile.open(fileobj=io.BytesIO(agent.call("GET", "datasets/export/file/", site.two.url).content)) as archive:
        assert len(json.load(archive.extractfile("floorsmith-dataset/manifest.json"))["images"]) == 1
    assert not any(command.data.exists() for command in commands)

    version = site.workers.printed(r"takes recognition jobs on (?:cpu|cuda .*), model (\w{12})\n")
    with psycopg.connect(site.settings["DATABASE_URL"]) as database:
        query = "SELECT model_version, stage_seconds, finished_at - started_at FROM jobs_job WHERE kind = 'recognition'"
        used, stages, duration = database.execute(query).fetchone()
    assert used == version and len(stages) == 5
    assert sum(stages.values()) == pytest.approx(duration.total_seconds(), rel=0.2)


def test_sockets_and_slow_readers_hold_no_database_connection(site):
    agent = site.agent
    noise = Image.effect_noise((4000, 3000), 100)
    project = agent.upload(saved(noise, "BMP"))
    agent.ok("POST", f"projects/{project}/cancel/")
    with ExitStack() as held:
        sockets = [held.enter_context(agent.socket()) for _ in range(100)]
        for _ in range(CONNECTIONS + 1):
            assert held.enter_context(agent.call("GET", f"projects/{project}/archive/", stream=True)).ok
        drawn = agent.blank()
        assert agent.try_save(drawn, 0).ok
        for socket in sockets:
            hears(socket, lambda heard: heard["id"] == drawn)
        with psycopg.connect(site.settings["DATABASE_URL"]) as database:
            (count,) = database.execute(
                "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            ).fetchone()
    assert count < 25


def test_a_rate_holds_over_all_web_processes_for_guesses_sent_at_once(site):
    stranger, guess = (
        Person(site.one.url, "stranger@example.com"),
        {"email": "a@example.com", "token": "x", "password": "y"},
    )
    with ThreadPoolExecutor(24) as pool:
        ask = partial(stranger.call, "POST", "password/reset/", json=guess)
        answers = [answer.status_code for answer in pool.map(ask, [site.one.url, site.two.url] * 12)]
    assert sorted(answers) == [403] * 10 + [429] * 14


def test_an_invitation_used_twice_at_once_makes_one_account(site):
    email = "twice@example.com"
    link = site.agent.ok("POST", "invitations/", json={"email": email})["path"]
    fields = dict(parse_qsl(link.partition("#")[2])) | {"password": PASSWORD}
    with ThreadPoolExecutor(2) as pool:
        people = [Person(server.url, email) for server in (site.one, site.two)]
        answers = pool.map(lambda person: person.call("POST", "join/", json=fields).status_code, people)
    assert sorted(answers) == [200, 403]


def test_a_web_process_with_another_secret_key_refuses_to_start(site, tmp_path):
    with Server(tmp_path, 0, "--no-worker", **site.settings | {"FLOORSMITH_SECRET_KEY": ""}) as server:
        assert server.process.wait(120) == 1
        assert "Set FLOORSMITH_SECRET_KEY to the same value" in server.output
        assert "Traceback" not in server.output


def test_the_secret_key_can_be_changed(site, tmp_path):
    settings = site.settings | {"FLOORSMITH_SECRET_KEY": secrets.token_urlsafe(50)}
    with Command(tmp_path, ["prepare", "--new-key"], settings) as prepare:
        assert prepare.process.wait(120) == 0
    with Command(tmp_path, ["prepare"], site.settings) as with_the_old:
        assert with_the_old.process.wait(120) == 1


def test_no_process_outlives_a_command_that_is_killed(site):
    for command in (site.two, site.workers):
        assert len(command.descendants()) >= 2
        command.stop(signal.SIGKILL)

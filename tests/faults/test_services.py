"""Faults of Redis, PostgreSQL and the S3 server."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import redis

from tests.faults.people import hears, long_file
from tests.server import wait_for
from tests.stack import services
from webapp.outages import DISK_FULL, NO_DATABASE, NO_STORAGE


def refusal(response):
    return response.status_code, response.json()["detail"]


def test_redis_hangs_and_comes_back_empty(production):
    agent, daemon = production.agent, services().redis
    production.workers.ready()
    drawn = agent.blank()
    with agent.socket() as socket:
        # A frozen server answers nothing, so whatever waited for it would never come back.
        daemon.process.send_signal(signal.SIGSTOP)
        try:
            assert all(agent.try_save(drawn, base).ok for base in range(3))
            uploads = [agent.upload()]
        finally:
            daemon.stop()
        assert agent.try_save(drawn, 3).ok
        uploads.append(agent.upload())
        daemon.start()
        assert all(map(agent.has_one_result, uploads))
        # The socket that was open all along hears of what it missed, and of what comes next.
        hears(socket, lambda heard: heard["id"] == drawn and heard["revision"]["number"] == 4)
        assert agent.try_save(drawn, 4).ok
        hears(socket, lambda heard: heard["id"] == drawn and heard["revision"]["number"] == 5)
    assert agent.saved_number(drawn) == 5


def test_jobs_whose_messages_are_lost_while_the_worker_is_busy_are_done(production):
    agent, broker = production.agent, redis.from_url(production.settings["REDIS_URL"])
    production.catch_worker(running := agent.upload(long_file()))
    with production.workers.paused():
        waiting = [agent.upload() for _ in range(3)]
        wait_for(lambda: broker.llen("recognition") >= 2)
        broker.flushdb()
    assert all(map(agent.has_one_result, [running, *waiting]))


def test_the_database_crashes_mid_job(production):
    agent, daemon = production.agent, services().postgresql
    drawn = agent.blank()
    with ThreadPoolExecutor(8) as pool:  # fills the pool with connections that are about to die
        list(pool.map(agent.get, ["projects/"] * 32))
    production.catch_worker(project := agent.upload(long_file()))
    assert agent.try_save(drawn, 0).ok
    daemon.stop()
    with ThreadPoolExecutor(1) as pool:  # the size of this one makes the guard in front of Django ask who sent it
        large = pool.submit(agent.try_upload, bytes(3 * 2**20))
        assert refusal(agent.try_save(drawn, 1)) == refusal(large.result()) == NO_DATABASE

    daemon.start()
    wait_for(lambda: agent.call("GET", "projects/").ok)
    assert agent.saved_number(drawn) == 1
    assert agent.has_one_result(project)
    assert production.attempts(project) == 2
    with agent.socket() as socket:
        assert agent.try_save(drawn, 1).ok
        hears(socket, lambda heard: heard["id"] == drawn and heard["revision"]["number"] == 2)
    assert production.web.process.poll() is production.workers.process.poll() is None


def test_no_request_fails_for_connections_that_the_database_has_dropped(production):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(production.agent.get, ["projects/"] * 32))
    wait_for(lambda: not production.is_anyone_writing())
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    assert len(production.sql(f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE {others}")) > 3
    assert production.agent.call("GET", "projects/").ok


def test_a_database_that_says_that_its_disk_is_full(production):
    """A trigger gives PostgreSQL's own code for it. The disk that really fills is SQLite's, in test_full_disk.py."""
    agent = production.agent
    drawn = agent.blank()
    production.sql(
        """CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_room BEFORE INSERT ON projects_revision EXECUTE FUNCTION no_room()"""
    )
    try:
        assert refusal(agent.try_save(drawn, 0)) == DISK_FULL
        project = agent.upload()
        assert agent.ended(project)["error"] == DISK_FULL.sentence
    finally:
        production.sql("DROP FUNCTION no_room CASCADE")
    assert agent.try_save(drawn, 0).ok
    agent.retry(project)
    assert agent.has_one_result(project)


def test_saves_go_on_while_more_pictures_wait_for_a_frozen_storage_than_there_are_connections(production):
    agent, daemon = production.agent, services().s3.process
    drawn, project = agent.blank(), agent.upload()
    assert agent.has_one_result(project)
    with ThreadPoolExecutor(20) as pool:
        daemon.send_signal(signal.SIGSTOP)
        try:
            pictures = [pool.submit(agent.call, "GET", f"projects/{project}/pages/0/image/") for _ in range(20)]
            time.sleep(2)
            assert agent.try_save(drawn, 0).ok
            assert not any(picture.done() for picture in pictures)
        finally:
            daemon.send_signal(signal.SIGCONT)


def test_the_file_storage_goes_away(production):
    agent, daemon = production.agent, services().s3
    drawn, deleted = agent.blank(), agent.upload()
    assert agent.has_one_result(deleted)
    agent.ok("DELETE", f"projects/{deleted}/")
    with production.workers.paused():
        project = agent.upload()
        daemon.stop()
    count = agent.get("projects/")["count"]
    assert refusal(agent.try_upload()) == NO_STORAGE
    assert agent.get("projects/")["count"] == count
    assert "answered with a 503: EndpointConnectionError" in production.web.output
    assert agent.try_save(drawn, 0).ok
    agent.ok("DELETE", f"bin/{deleted}/")
    assert agent.ended(project)["error"] == NO_STORAGE.sentence
    assert production.attempts(project) == 3

    daemon.start()
    agent.retry(project)
    assert agent.has_one_result(project)
    production.sql("UPDATE projects_discarded SET due_at = '2000-01-01'")  # in place of waiting a minute
    wait_for(lambda: not production.orphans())

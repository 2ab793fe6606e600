"""Faults of the workers. They leave the web process alone, so a socket spends its idle minute beside them."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from tests.faults.people import hears, long_file
from tests.server import ROOT, wait_for
from webapp.jobs.recovery import GAVE_UP
from webapp.scratch.environment import default_settings
from webapp.scratch.processes import living_processes

IDLE_SECONDS = 61


@pytest.fixture(scope="module", autouse=True)
def idlers(installations):
    """For each installation: a user who does nothing, their socket, and when it was opened."""
    with ExitStack() as sockets:
        people = {
            site: site.agent.invite("idler@example.com") for site in map(installations, ("default", "production"))
        }
        yield {site: (who, sockets.enter_context(who.socket()), time.monotonic()) for site, who in people.items()}


def test_one_users_batch_does_not_hold_up_anothers_upload(installation):
    agent, other = installation.agent, installation.other
    with installation.workers.paused():
        batch = [agent.upload() for _ in range(12)]
        single = other.upload()
    assert other.has_one_result(single)
    agent.ok("POST", "bin/", json={"ids": batch})
    its = other.job(single)["id"]
    ahead = f"id >= {its - len(batch)} AND started_at < (SELECT started_at FROM jobs_job WHERE id = {its})"
    assert len(installation.sql(f"SELECT id FROM jobs_job WHERE {ahead}")) <= 1


def test_a_project_deleted_while_its_job_runs_leaves_no_file(installation):
    agent, earlier = installation.agent, installation.workers.output
    project = agent.upload(long_file())
    wait_for(lambda: "page-0.jpg" in installation.files(project))
    assert agent.job(project)["state"] == "running"
    agent.ok("DELETE", f"projects/{project}/")
    agent.ok("DELETE", f"bin/{project}/")
    assert agent.has_one_result(agent.upload())  # so the one worker has let go of the other
    wait_for(lambda: not installation.orphans())
    assert "Traceback" not in installation.workers.output.removeprefix(earlier)


def test_a_file_that_kills_the_worker_every_time_fails_and_its_retry_outlives_one_kill(installation):
    agent = installation.agent
    project = agent.upload(long_file())
    for attempt in (1, 2, 3):
        os.kill(installation.catch_worker(project, attempt), signal.SIGKILL)
    assert agent.ended(project)["error"] == GAVE_UP

    agent.retry(project)
    os.kill(installation.catch_worker(project), signal.SIGKILL)
    assert agent.has_one_result(project)
    assert installation.attempts(project) == 2
    assert len(agent.get(f"projects/{project}/")["pages"]) == 3


def test_a_task_delivered_twice_and_a_worker_that_comes_back_late_give_one_result(installation):
    agent = installation.agent
    second = installation.more_workers("--queues", "recognition").ready()
    script = "from webapp.jobs.messages import send_to_worker as send; print('Ready', flush=True); input(); "
    script += "send('recognition'); send('recognition')"
    command = [sys.executable, ROOT / "manage.py", "shell", "--no-imports", "-c", script]
    settings = default_settings(str(installation.web.data)) | installation.settings
    with subprocess.Popen(command, env=settings, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as sender:
        sender.stdout.readline()
        installation.catch_worker(project := agent.upload(long_file()))
        sender.communicate(b"\n")
    assert sender.returncode == 0 and agent.has_one_result(project)
    assert installation.attempts(project) == 1  # though the other worker was idle

    project = agent.upload(long_file())
    installation.freeze(first := installation.catch_worker(project))
    try:
        assert installation.catch_worker(project, attempt=2) != first  # once the first has been quiet for too long
    finally:
        os.kill(first, signal.SIGCONT)
    assert agent.has_one_result(project)
    assert (installation.attempts(project), len(installation.files(project))) == (2, 7)
    assert second.stop(signal.SIGTERM) == 0


def test_a_stopped_worker_hands_its_job_back_and_a_file_that_hangs_every_time_fails(installation):
    agent = installation.agent
    project = agent.upload(long_file(20))
    installation.catch_worker(project)
    assert installation.workers.stop(signal.SIGTERM) == 0
    assert agent.job(project)["state"] == "queued"

    impatient = installation.more_workers("--queues", "recognition", FLOORSMITH_JOB_SECONDS="2")
    hung = []
    for attempt in (2, 3):
        hung.append(installation.catch_worker(project, attempt))
        os.kill(hung[-1], signal.SIGSTOP)
    at_limit = "The recognition was stopped at its limit of 2 seconds."
    assert agent.ended(project)["error"] in (GAVE_UP, at_limit)
    wait_for(lambda: not living_processes().keys() & hung)

    agent.retry(project)
    assert agent.ended(project)["error"] == at_limit
    assert impatient.stop(signal.SIGTERM) == 0


def test_a_socket_still_hears_after_an_idle_minute_and_a_new_one_after_it_is_dropped(installation, idlers):
    idler, idle, opened_at = idlers[installation]
    earlier = installation.web.output
    time.sleep(max(0, opened_at + IDLE_SECONDS - time.monotonic()))
    project = idler.blank()
    assert idler.try_save(project, 0).ok
    hears(idle, lambda heard: heard["id"] == project and heard["revision"])

    idle.socket.shutdown(socket.SHUT_RDWR)
    with idler.socket() as new:
        project = idler.upload()
        hears(new, lambda heard: heard["id"] == project and heard["job"]["state"] == "done")
    assert "Traceback" not in installation.web.output.removeprefix(earlier)

import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import requests

from tests.faults.people import PICTURE
from tests.server import wait_for


def half_an_upload(installation):
    headers = installation.agent.headers | {
        "Host": "127.0.0.1",
        "Content-Type": "multipart/form-data; boundary=edge",
        "Content-Length": 2 * len(PICTURE),
    }
    lines = ["POST /api/projects/ HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", "--edge"]
    lines += ['Content-Disposition: form-data; name="file"; filename="plan"', "", ""]
    connection = socket.create_connection(("127.0.0.1", installation.port))
    connection.sendall("\r\n".join(lines).encode() + PICTURE)
    return connection


def test_a_web_process_killed_mid_upload_keeps_what_it_accepted_and_nothing_else(installation):
    agent = installation.agent
    accepted = agent.upload()
    count = agent.get("projects/")["count"]
    with half_an_upload(installation), ThreadPoolExecutor() as pool, installation.stalling_new_jobs():
        stalled = pool.submit(agent.try_upload)
        try:
            wait_for(installation.orphans)
        finally:
            installation.web.stop(signal.SIGKILL)
    with pytest.raises(requests.ConnectionError):
        stalled.result()

    installation.start_web()
    assert agent.has_one_result(accepted)
    assert agent.get("projects/")["count"] == count
    installation.sql("UPDATE projects_discarded SET due_at = '2000-01-01'")  # in place of waiting a minute
    wait_for(lambda: not installation.orphans())


def test_a_web_process_killed_mid_save_has_lost_no_edit_that_it_acknowledged(installation):
    agent = installation.agent
    acknowledged = {agent.blank(): 0 for _ in range(4)}

    def keep_saving(project):
        with suppress(requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
            while True:
                assert agent.try_save(project, acknowledged[project]).ok
                acknowledged[project] += 1

    with ThreadPoolExecutor(len(acknowledged)) as pool:
        savers = pool.map(keep_saving, acknowledged)
        try:
            wait_for(lambda: min(acknowledged.values()) >= 3 and installation.is_anyone_writing(), pause=0)
        finally:
            installation.web.process.kill()
        list(savers)

    installation.web.process.wait()
    installation.start_web()
    for project, number in acknowledged.items():
        assert (stored := agent.saved_number(project)) in (number, number + 1)
        assert agent.try_save(project, stored).ok

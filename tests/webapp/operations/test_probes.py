import socket
import time

import pytest
from django.core.management import CommandError, call_command

from tests.server import wait_for
from webapp.jobs.models import Worker
from webapp.jobs.recovery import register_worker
from webapp.operations import readiness


def statuses(client, **headers):
    return [client.get(path, headers=headers).status_code for path in ("/livez", "/readyz", "/healthz")]


def test_only_health_waits_for_the_workers(site, client):
    assert statuses(client) == [200, 200, 503]
    register_worker()
    assert statuses(client) == [200, 200, 200]


def test_probes_alone_answer_over_http_to_any_host(worker, client, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert statuses(client, host="10.1.2.3:8000") == [200, 200, 200]
    assert client.get("/api/session/", headers={"host": "10.1.2.3:8000"}, secure=True).status_code == 400


def test_a_silent_service_is_told_quickly_and_only_to_the_log(worker, client, settings, monkeypatch, caplog):
    monkeypatch.setattr(readiness, "PATIENCE_SECONDS", 0.2)
    own = settings.REDIS_URL
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.REDIS_URL = f"redis://:hunter2@127.0.0.1:{silent.getsockname()[1]}"
        start = time.monotonic()
        assert statuses(client) == [200, 503, 503] and time.monotonic() - start < 10
        assert client.get("/readyz").json() == client.get("/healthz").json() == {"ready": False}
    settings.REDIS_URL = own
    wait_for(lambda: statuses(client) == [200, 200, 200])
    assert "Not ready: Redis failed" in caplog.text and "hunter2" not in caplog.text


def test_a_workers_check_counts_only_its_own_host(worker):
    call_command("check_worker")
    for change in ({"host": "elsewhere"}, {"host": worker.host, "seen_at": "2020-01-01T00:00Z"}):
        Worker.objects.update(**change)
        with pytest.raises(CommandError, match="No worker on this host"):
            call_command("check_worker")

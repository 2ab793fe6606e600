import subprocess
from datetime import timedelta

import pytest
from django.utils import timezone

from webapp.jobs import messages
from webapp.jobs.models import Job, Worker
from webapp.jobs.recovery import GAVE_UP, dismiss, dismiss_ended, register_worker, remind, report_alive, sweep
from webapp.jobs.services import Superseded, claim_job, finish_job
from webapp.projects.services import create_sample_project


def long_ago():
    return timezone.now() - timedelta(minutes=5)


def test_health_follows_the_workers_heartbeat(client, worker):
    assert client.get("/healthz").status_code == 200
    Worker.objects.update(seen_at=long_ago())
    sweep()
    assert client.get("/healthz").status_code == 503
    report_alive(worker)
    assert client.get("/healthz").status_code == 200


def test_a_quiet_workers_job_goes_to_another_and_the_first_cannot_finish_it(project, worker, queued):
    stale = claim_job(project.job_id, worker)
    sweep()
    assert Job.objects.get().state == "running"
    Worker.objects.update(seen_at=long_ago())
    sweep()
    assert queued == ["recognition"] * 2
    claim_job(stale.pk, register_worker())
    with pytest.raises(Superseded):
        finish_job(stale)


def test_a_file_that_kills_every_worker_fails_in_the_end(project, settings):
    for _ in range(settings.JOB_MAX_ATTEMPTS):
        claim_job(project.job_id, register_worker())
        dismiss(Worker.objects.all())
    assert Job.objects.values_list("state", "error").get() == ("failed", GAVE_UP)


def test_a_job_that_hangs_a_living_worker_to_its_limit_is_not_tried_again(project, worker, settings):
    claim_job(project.job_id, worker)
    Job.objects.update(started_at=worker.seen_at - timedelta(seconds=settings.JOB_SECONDS["recognition"]))
    dismiss(Worker.objects.all())
    assert Job.objects.values_list("state", "error").get() == (
        "failed",
        "The recognition was stopped at its limit of 300 seconds.",
    )


def test_a_start_dismisses_only_this_hosts_workers_that_have_ended(site):
    with subprocess.Popen(["true"]) as gone:
        pass
    living, ended, remote = (register_worker() for _ in range(3))
    Worker.objects.filter(pk__in=[ended.pk, remote.pk]).update(pid=gone.pid)
    Worker.objects.filter(pk=remote.pk).update(host="gpu-box")
    dismiss_ended(Worker.objects.all())
    assert set(Worker.objects.all()) == {living, remote}


def test_an_idle_worker_asks_again_for_each_job_of_its_kind_that_has_waited(project, user, queued):
    Job.objects.update(queued_at=long_ago())
    create_sample_project(owner=user)
    queued.clear()
    remind(register_worker(["export"]), waited=60)
    assert queued == []
    remind(register_worker(["recognition"]), waited=60)
    assert queued == ["recognition"]


def test_an_upload_is_kept_when_the_broker_is_down(api, monkeypatch):
    def refuse(job):
        raise ConnectionError

    monkeypatch.setattr(messages, "send_to_worker", refuse)
    assert api.post("/api/projects/sample/").status_code == 201
    assert Job.objects.get().state == "queued"

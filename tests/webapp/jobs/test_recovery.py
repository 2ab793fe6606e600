from datetime import timedelta

import pytest
from django.utils import timezone

from webapp.jobs import messages
from webapp.jobs.models import Job, Worker
from webapp.jobs.recovery import GAVE_UP, recover_after_restart, register_worker, report_alive, sweep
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
    assert queued == [stale.pk, stale.pk]
    claim_job(stale.pk, register_worker())
    with pytest.raises(Superseded):
        finish_job(stale)


def test_a_file_that_kills_every_worker_fails_in_the_end(project, settings):
    for _ in range(settings.JOB_MAX_ATTEMPTS):
        claim_job(project.job_id, register_worker())
        recover_after_restart()
    assert Job.objects.values_list("state", "error").get() == ("failed", GAVE_UP)


def test_a_lost_message_is_sent_again_but_a_long_queue_is_left_alone(project, user, worker, queued):
    ahead = claim_job(create_sample_project(owner=user).job_id, worker)
    Job.objects.update(queued_at=long_ago(), updated_at=long_ago())
    queued.clear()
    sweep()
    assert queued == []
    Job.objects.filter(pk=ahead.pk).update(state="done")
    sweep()
    sweep()
    assert queued == [project.job_id]


def test_an_upload_is_kept_when_the_broker_is_down(api, monkeypatch):
    def refuse(job):
        raise ConnectionError

    monkeypatch.setattr(messages, "send_to_worker", refuse)
    assert api.post("/api/projects/sample/").status_code == 201
    assert Job.objects.get().state == "queued"

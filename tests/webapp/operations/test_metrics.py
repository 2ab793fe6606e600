import subprocess
from datetime import timedelta

import pytest
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from webapp.jobs.models import Job, Worker
from webapp.jobs.services import (
    cancel_job,
    claim_next_job,
    fail_job,
    finish_job,
    report_progress,
    requeue_job,
    retry_job,
)
from webapp.projects.bin import delete_for_good
from webapp.projects.models import Project
from webapp.scratch.services import find_program

KIND = "recognition"


@pytest.fixture
def scrape(site, client, settings):
    settings.METRICS_TOKEN = "gable-end"
    return lambda: client.get("/metrics", headers={"authorization": "Bearer gable-end"}).text


def samples(text):
    """By name and label values, which are in the order of the labels' names."""
    families = text_string_to_metric_families(text)
    return {
        (one.name.removeprefix("floorsmith_"), *one.labels.values()): one.value
        for family in families
        for one in family.samples
    }


def test_metrics_need_their_own_token_and_are_off_without_one(admin, settings):
    key = admin.post("/api/tokens/", {"name": "Mine"}).json()["key"]
    for token, status in (("", 404), ("gable-end", 401)):
        settings.METRICS_TOKEN = token
        for header in ("", "Bearer ", "Bearer gable", "Bearer é", f"Bearer {key}"):
            assert admin.get("/metrics", headers={"authorization": header}).status_code == status


def test_the_figures_follow_a_job_and_outlive_it(scrape, project, worker, django_assert_num_queries):
    Job.objects.update(created_at=timezone.now() - timedelta(seconds=100))
    Worker.objects.update(host='a"b\\c\nd', device="cuda", model_version="0123")
    now = samples(scrape())
    assert [now["jobs_queued", kind] for kind in (KIND, "export")] == [1, 0]
    assert 100 <= now["oldest_wait_seconds", KIND] < 200 and now["jobs_ended_total", "failed", KIND] == 0
    assert now["workers", KIND] == now["worker_models", "cuda", 'a"b\\c\nd', "0123"] == 1

    requeue_job(claim_next_job(KIND, worker))
    fail_job(job := claim_next_job(KIND, worker), "No.")
    cancel_job(job := retry_job(job))
    cancel_job(job)
    retry_job(job)
    job = claim_next_job(KIND, worker)
    assert samples(scrape())["jobs_running", KIND] == 1
    job.updated_at -= timedelta(seconds=11)
    report_progress(job, 0.5, stage="measuring")
    finish_job(job)
    delete_for_good(Project.objects.all())

    with django_assert_num_queries(4):
        text = scrape()
    now = samples(text)
    assert [now["jobs_ended_total", end, KIND] for end in ("interrupted", "failed", "cancelled", "done")] == [1] * 4
    assert [now["job_wait_seconds_bucket", bound, KIND] for bound in ("60.0", "300.0", "+Inf")] == [1, 2, 2]
    assert [now["stage_seconds_bucket", bound, "reading"] for bound in ("10.0", "30.0")] == [0, 1]
    assert 11 <= now["stage_seconds_sum", "reading"] < 30 and now["job_run_seconds_count", KIND] == 1
    assert now["jobs_queued", KIND] == now["oldest_wait_seconds", KIND] == 0
    subprocess.run([find_program("promtool"), "check", "metrics"], input=text, text=True, check=True)

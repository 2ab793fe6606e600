import pytest

from webapp.jobs.models import Job
from webapp.jobs.recovery import register_worker
from webapp.jobs.services import cancel_job, claim_next_job, finish_job, queue_job, report_progress, retry_job
from webapp.projects.sample import SAMPLE_PLAN
from webapp.projects.services import add_file
from workers.runners import run_job


def test_users_take_turns(user, stranger, worker):
    batch = [queue_job("completion", user) for _ in range(4)]
    assert claim_next_job("completion", worker) == batch[0]
    late = [queue_job("completion", stranger) for _ in range(2)]
    order = list(iter(lambda: claim_next_job("completion", worker), None))
    assert order == [late[0], batch[1], late[1], batch[2], batch[3]]


def test_a_batch_of_500_does_not_hold_up_a_single_upload(user, stranger, worker):
    Job.objects.bulk_create(Job(kind="recognition", owner=user) for _ in range(500))
    finish_job(claim_next_job("recognition", worker))
    assert queue_job("recognition", stranger) == claim_next_job("recognition", worker)


def test_a_worker_takes_only_its_kind(project, user, worker):
    export = queue_job("export", user)
    assert claim_next_job("completion", worker) is None
    assert claim_next_job("export", worker) == export


def test_a_completion_is_not_the_projects_recognition(api, recognised, user):
    queue_job("completion", user, recognised, request={"floor": "f1"})
    assert api.get(f"/api/projects/{recognised.pk}/").json()["job"]["state"] == "done"
    add_file(recognised, SAMPLE_PLAN.read_bytes())
    assert Job.objects.filter(state="queued").count() == 2


def test_a_cancelled_job_stops_at_its_next_report_and_can_be_tried_again(user, worker):
    job = queue_job("export", user, request={"n": 2})

    def cancelled_meanwhile(running):
        cancel_job(job)
        report_progress(running, 0.5)
        pytest.fail("went on")

    run_job(claim_next_job("export", worker), cancelled_meanwhile)
    assert (job.state, job.is_cancelled) == ("failed", True)
    again = retry_job(job)
    run_job(claim_next_job("export", worker), lambda running: finish_job(running, result=running.request["n"] * 2))
    cancel_job(again)
    assert (again.state, again.result, again.is_cancelled) == ("done", 4, False)


def test_health_needs_a_worker_for_each_kind(client, site):
    register_worker(["export"])
    assert client.get("/healthz").json() == {
        "ready": False,
        "workers": {"recognition": 0, "completion": 0, "export": 1},
    }

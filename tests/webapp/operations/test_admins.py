import base64

from webapp.jobs.models import Job
from webapp.jobs.recovery import register_worker
from webapp.jobs.services import claim_next_job, fail_job, queue_job

JOBS = "/api/operations/jobs/"


def test_an_admin_sees_every_queue_worker_and_job_but_no_projects_name(admin, project, user):
    queue_job("export", user)
    worker = register_worker(["recognition"], device="cuda", model_version="0123")
    job = claim_next_job("recognition", worker)

    overview = admin.get("/api/operations/").json()
    lengths = {queue["kind"]: (queue["workers"], queue["queued"], queue["running"]) for queue in overview["queues"]}
    assert lengths == {"recognition": (1, 0, 1), "completion": (0, 0, 0), "export": (0, 1, 0)}
    (shown,) = overview["workers"]
    assert shown.items() >= {"host": worker.host, "device": "cuda", "model_version": "0123", "job": job.pk}.items()

    fail_job(job, "No plan.")
    assert [row["kind"] for row in admin.get(JOBS).json()["results"]] == ["export", "recognition"]
    (failed,) = admin.get(JOBS, {"state": "failed"}).json()["results"]
    assert failed.items() >= {"owner": user.email, "error": "No plan.", "can_retry": True}.items()
    assert project.name not in str(failed) and str(project.pk) not in str(failed)
    assert admin.get(JOBS, {"state": "lost"}).status_code == 400
    assert admin.get(JOBS, {"cursor": base64.b64encode(b"p=abc").decode()}).status_code == 404


def test_an_admin_cancels_and_retries_only_what_its_owner_still_waits_for(admin, api, project, user):
    url, first = f"/api/projects/{project.pk}/", project.job_id
    assert admin.post(f"{JOBS}{first}/retry/").status_code == 409
    assert admin.post(f"{JOBS}{first}/cancel/").json()["can_retry"] and api.get(url).json()["job"]["is_cancelled"]
    second = admin.post(f"{JOBS}{first}/retry/").json()
    assert second["owner"] == user.email
    assert api.get(url).json()["job"].items() >= {"id": second["id"], "state": "queued"}.items()

    admin.post(f"{JOBS}{second['id']}/cancel/")
    assert admin.post(f"{JOBS}{first}/retry/").status_code == 409
    api.delete(url)
    for job in (second["id"], queue_job("export", user).pk, queue_job("completion", user, project).pk):
        assert not admin.post(f"{JOBS}{job}/cancel/").json()["can_retry"]
        assert admin.post(f"{JOBS}{job}/retry/").status_code == 409


def test_the_queries_do_not_grow_with_the_jobs_or_workers(admin, project, user, django_assert_max_num_queries):
    workers = [register_worker() for _ in range(10)]
    work = {"kind": "recognition", "state": "failed", "owner": user, "project": project}
    Job.objects.bulk_create(Job(worker=worker, **work) for worker in workers * 3)
    with django_assert_max_num_queries(5):
        assert len(admin.get("/api/operations/").json()["workers"]) == 10
    with django_assert_max_num_queries(3):
        page = admin.get(JOBS).json()
    assert len({row["id"] for row in page["results"] + admin.get(page["next"]).json()["results"]}) == 31

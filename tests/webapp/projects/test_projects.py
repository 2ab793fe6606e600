import io

import pytest
from PIL import Image

from tests.client import upload
from tests.pictures import saved
from tests.stored import stored_files
from webapp.jobs.services import claim_job, fail_job
from webapp.projects.models import Project
from webapp.projects.services import create_sample_project, store_page

PNG = saved(Image.new("RGB", (80, 60), "white"), "PNG")


def test_an_upload_becomes_a_project_with_a_queued_job(api, queued):
    project = upload(api, "12_Mill Lane.pdf", PNG).json()
    assert (project["name"], project["job"]["page_count"], project["revision"]) == ("12 Mill Lane", 1, None)
    assert project["job"]["state"] == "queued"
    assert queued == ["recognition"]


@pytest.mark.parametrize(
    "data, cause",
    [(b"", "empty"), (b"<html><script></script>", "not a kind of file"), (b"%PDF-1.4 1 0 obj", "truncated")],
)
def test_a_bad_file_is_refused_with_its_cause_and_leaves_nothing(api, data, cause):
    response = upload(api, "plan.png", data)
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert not Project.objects.exists() and not stored_files()


def test_the_list_is_newest_first_in_a_constant_number_of_queries(api, user, django_assert_max_num_queries):
    ids = [str(create_sample_project(owner=user).id) for _ in range(6)]
    with django_assert_max_num_queries(6):
        assert [project["id"] for project in api.get("/api/projects/").json()["results"]] == ids[::-1]


def test_renaming(api, project):
    url = f"/api/projects/{project.id}/"
    assert api.patch(url, {"name": " "}).status_code == 400
    assert api.patch(url, {"name": "Flat <2>"}).status_code == 200
    assert api.get(url).json()["name"] == "Flat <2>"


def test_only_a_failed_job_is_retried_and_only_once(api, project, worker, queued):
    url = f"/api/projects/{project.id}/retry/"
    assert api.post(url).status_code == 409
    fail_job(claim_job(project.job_id, worker), "No.")
    job = api.post(url).json()["job"]
    assert (job["state"], job["error"], len(queued)) == ("queued", "", 2)
    assert api.post(url).status_code == 409


def test_a_huge_page_is_shown_through_a_smaller_copy(api, project):
    store_page(project, 0, Image.new("RGB", (8192, 1000), "white"))
    (page,) = api.get(f"/api/projects/{project.id}/").json()["pages"]
    assert (page["width"], page["height"]) == (8192, 1000)
    assert Image.open(io.BytesIO(api.get(page["image_url"]).content)).size == (4096, 500)


def test_there_is_no_plan_before_recognition(api, project):
    assert api.get(f"/api/projects/{project.id}/export/svg/").status_code == 409


def test_a_download_is_inert_whatever_the_projects_name(api, recognised):
    Project.objects.update(name='../"a"\r\nX-Added: <b>é')
    response = api.get(f"/api/projects/{recognised.id}/export/svg/", headers={"Accept": "image/svg+xml"})
    disposition = response["Content-Disposition"]
    assert disposition.startswith("attachment;") and not set(disposition) & set('/\r\n<"')
    assert response["Content-Security-Policy"].startswith("sandbox")
    assert response["X-Content-Type-Options"] == "nosniff"
    assert api.get(f"/api/projects/{recognised.id}/export/dwg/").status_code == 404

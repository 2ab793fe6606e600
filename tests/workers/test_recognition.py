from functools import partial
from types import SimpleNamespace

import pytest
import torch
from celery.exceptions import SoftTimeLimitExceeded
from PIL import Image

from ml.plan.document import Photo, Source
from ml.recognition.pages import plan_pages
from ml.recognition.stages import STAGES, NoPlanFound
from tests.client import work
from tests.pictures import saved
from tests.plans import house
from tests.stored import stored_files
from webapp.jobs.models import Job
from webapp.jobs.services import claim_next_job, start_recognition
from webapp.projects.bin import delete_for_good
from webapp.projects.models import Project, Revision
from webapp.projects.services import create_project
from workers import recognition, runners
from workers.versions import device_name


def run_job(worker, recognise_page):
    if job := claim_next_job("recognition", worker):
        runners.run_job(job, partial(recognition.run, model=recognition.Model(recognise_page, "0123abcd")))


def find_house(image, page, on_stage, stated=(), photo=None):
    """Finds a plan on any page but a black one."""
    for stage in STAGES[1:]:
        on_stage(stage)
    if image.getbbox() is None:
        raise NoPlanFound
    source = Source(page=page, width=image.width, height=image.height, photo=photo)
    return [house("estimated").model_copy(update={"id": f"f{page + 1}", "source": source})]


def project_of(user, *colours):
    first, *others = (Image.new("RGB", (80, 60), colour) for colour in colours)
    return create_project(owner=user, filename="a.tif", data=saved(first, "TIFF", save_all=True, append_images=others))


def test_pages_with_a_plan_become_floors_and_progress_only_rises(user, worker):
    project, shares = project_of(user, "white", "black", "white"), []

    def watched(image, page, on_stage, stated=(), photo=None):
        return find_house(image, page, lambda stage: (on_stage(stage), shares.append(Job.objects.get().progress)))

    run_job(worker, watched)
    project = Project.objects.get()
    assert (project.job.state, project.job.progress, project.job.skipped_pages) == ("done", 1, [1])
    assert [floor.source.page for floor in project.revision.plan.floors] == [0, 2]
    assert project.revision.is_scale_estimated
    assert project.revision.model_version == project.job.model_version == "0123abcd"
    assert shares == sorted(set(shares)) and shares[-1] < 1


@pytest.mark.parametrize("pages, words", [(1, "in this picture"), (2, "on any page")])
def test_a_file_with_no_plan_fails_and_keeps_its_pictures(user, worker, pages, words):
    project = project_of(user, *["black"] * pages)
    run_job(worker, find_house)
    assert words in Job.objects.get(state="failed").error
    assert project.pages.count() == pages and not Revision.objects.exists()


def test_a_result_that_could_not_be_edited_fails_with_the_limit(project, worker):
    run_job(worker, lambda *_: [house().model_copy(update={"id": str(number)}) for number in range(61)])
    assert "at most 60 floors" in Job.objects.get(state="failed").error


def test_a_flattened_photograph_is_the_page_that_is_stored_and_recognised_again(project, worker, monkeypatch):
    photo = Photo(width=80, height=60, homography=(0.5, 0, 0, 0, 0.5, 0, 0, 0))
    monkeypatch.setattr(plan_pages, "flattened", lambda page: (page.resize((160, 120)), photo))
    run_job(worker, find_house)
    start_recognition(project, region={"floor": "f1", "page": 0, "angle": 0, "box": [0.25, 0, 1, 1]})
    run_job(worker, find_house)
    project = Project.objects.get()
    assert (project.pages.get().width, project.revision.plan.floors[0].source.photo) == (160, photo)
    assert project.offer.plan.floors[0].source == Source(
        width=160, height=120, transform=(1, 0, 0, 1, 40, 0), photo=photo
    )


def test_a_task_delivered_twice_runs_once(project, worker):
    def while_running(image, page, on_stage, stated=(), photo=None):
        run_job(worker, find_house)
        return find_house(image, page, on_stage)

    run_job(worker, while_running)
    run_job(worker, find_house)
    assert (Job.objects.get().attempt, Revision.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    "error, words", [(SoftTimeLimitExceeded(), "limit of 300 seconds"), (KeyError("private"), "went wrong")]
)
@pytest.mark.parametrize("step", ["store_page", "offer_plan"])
def test_a_fault_fails_the_job_in_words_for_the_user(project, worker, monkeypatch, step, error, words):
    def fail(*args, **kwargs):
        raise error

    monkeypatch.setattr(recognition, step, fail)
    run_job(worker, find_house)
    message = Job.objects.get(state="failed").error
    assert words in message and "private" not in message


def test_a_project_deleted_mid_job_leaves_nothing(user, worker, caplog):
    def deleting(image, page, on_stage, stated=(), photo=None):
        floor = find_house(image, page, on_stage)
        delete_for_good(Project.objects.all())
        return floor

    project_of(user, "white", "white")
    run_job(worker, deleting)
    assert stored_files() == {}
    assert not Job.objects.exists() and not caplog.records


def test_other_weights_are_loaded_once_and_named_by_their_hash(user, worker, settings, tmp_path, monkeypatch):
    settings.RECOGNITION_WEIGHTS, loaded = tmp_path / "tuned.safetensors", []
    settings.RECOGNITION_WEIGHTS.write_bytes(b"abc")
    recogniser = SimpleNamespace(recognise_page=lambda *_: [house()])
    monkeypatch.setattr(recognition.Recogniser, "load", lambda weights: loaded.append(weights) or recogniser)
    recognition.warm_up.cache_clear()
    try:
        for _ in range(2):
            project_of(user, "white")
        work()
    finally:
        recognition.warm_up.cache_clear()
    assert [job.model_version for job in Job.objects.all()] == ["ba7816bf8f01"] * 2
    assert loaded == [settings.RECOGNITION_WEIGHTS]


@pytest.mark.parametrize("has_cuda, name", [(False, "cpu"), (True, "cuda (A card)")])
def test_a_worker_names_cuda_when_torch_finds_it(monkeypatch, has_cuda, name):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: has_cuda)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda device: "A card")
    assert device_name() == name

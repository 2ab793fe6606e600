from collections import Counter

import pytest
from django.core.management import CommandError
from django.utils import timezone

from tests.reviewed import correct, exported, offered_project, recognised_project, seen_house, submit
from webapp.datasets.models import Inspection, Submission
from webapp.projects.models import Project


@pytest.fixture
def batch_of(user, inspector):
    """Starts a check of so many plans. The check reads no sheets, so they have none."""

    def start(count):
        projects = Project.objects.bulk_create(Project(owner=user) for _ in range(count))
        Submission.objects.bulk_create(
            Submission(project=project, revision=1, layers=["walls"], submitted_at=timezone.now())
            for project in projects
        )
        return inspector.post("/api/datasets/batches/", {"owner": user.pk}).json()

    return start


def judge(client, inspection, verdict, note=""):
    return client.put(f"/api/datasets/inspections/{inspection['id']}/", {"verdict": verdict, "note": note})


def conclude(client, found):
    return client.post(f"/api/datasets/batches/{found['batch']['id']}/conclude/")


def states():
    return Counter(Submission.objects.values_list("state", flat=True))


def project_of(inspection):
    return Project.objects.filter(submission__inspection=inspection["id"])


@pytest.mark.parametrize(("count", "size", "sampled"), [(1, 1, 1), (10, 10, 3), (11, 11, 4), (130, 100, 30)])
def test_the_sample_is_three_tenths_of_a_batch(batch_of, count, size, sampled):
    found = batch_of(count)
    assert (found["batch"]["size"], len(found["sample"])) == (size, sampled)
    assert states()["waiting"] == count - size


def test_the_sample_is_random(batch_of):
    drawn = {project_of(inspection).get().submission.pk for inspection in batch_of(100)["sample"]}
    in_order = sorted(Submission.objects.values_list("pk", flat=True))
    assert drawn & set(in_order[:50]) and drawn & set(in_order[50:])


@pytest.mark.parametrize(("wrong", "after"), [(1, {"accepted": 65, "returned": 1}), (2, {"returned": 66})])
def test_a_batch_goes_back_when_more_than_one_in_twenty_is_wrong(batch_of, inspector, wrong, after):
    found = batch_of(66)
    assert len(found["sample"]) == 20
    assert conclude(inspector, found).status_code == 409
    for number, inspection in enumerate(found["sample"]):
        judge(inspector, inspection, "wrong" if number < wrong else "right", "The hall is missing.")
    assert conclude(inspector, found).json()["batch"]["state"] == ("accepted" if wrong == 1 else "returned")
    assert states() == after
    assert Submission.objects.filter(note="The hall is missing.").count() == wrong
    assert judge(inspector, found["sample"][0], "right").status_code == conclude(inspector, found).status_code == 409


def test_both_numbers_are_settings(batch_of, inspector, settings):
    settings.REVIEW_SAMPLE, settings.REVIEW_MOST_WRONG = 1, 0.5
    first, second = (found := batch_of(2))["sample"]
    judge(inspector, first, "wrong")
    assert judge(inspector, second, "wrong").json()["is_over_limit"]
    assert not judge(inspector, second, "right").json()["is_over_limit"]
    conclude(inspector, found)
    assert states() == {"accepted": 1, "returned": 1}


def test_withdrawing_neither_hides_a_mistake_nor_shrinks_the_sample(batch_of, api, inspector):
    wrong, unseen, _ = (found := batch_of(10))["sample"]
    outside = Inspection.objects.order_by("rank").values("id").last()
    assert judge(inspector, outside, "right").status_code == 409
    judge(inspector, wrong, "wrong")
    for inspection in (wrong, unseen):
        api.delete(f"/api/projects/{project_of(inspection).get().pk}/submission/")
    sample = inspector.get(f"/api/datasets/batches/{found['batch']['id']}/").json()["sample"]
    assert len(sample) == 3
    assert unseen not in sample
    conclude(inspector, found)
    assert states() == {"returned": 8}


def test_a_plan_cannot_pass_by_sitting_in_the_bin(batch_of, inspector):
    found = batch_of(2)
    project_of(found["sample"][0]).update(binned_at=timezone.now())
    [other] = inspector.get(f"/api/datasets/batches/{found['batch']['id']}/").json()["sample"]
    judge(inspector, other, "right")
    conclude(inspector, found)
    assert states() == {"accepted": 1, "waiting": 1}


def test_nobody_checks_their_own_plans(batch_of, api, user):
    found = batch_of(1)
    user.is_superuser = True
    user.save()
    replies = [
        api.post("/api/datasets/batches/", {"owner": user.pk}),
        api.get(f"/api/datasets/batches/{found['batch']['id']}/"),
        judge(api, found["sample"][0], "right"),
        conclude(api, found),
    ]
    assert {(reply.status_code, reply.json()["detail"]) for reply in replies} == {
        (403, "Another admin must check your own plans.")
    }


def test_the_inspector_sees_what_was_corrected_and_only_what_passes_is_exported(api, user, inspector, tmp_path):
    project, floor = recognised_project(user), seen_house()
    floor.rooms[0].type = "study"
    correct(project, floor)
    submit(api, project)
    found = inspector.post("/api/datasets/batches/", {"owner": user.pk}).json()
    [page] = inspector.get(f"/api/datasets/inspections/{found['sample'][0]['id']}/").json()["pages"]
    changed = [[shape["type"] for shape in page[side] if shape["is_changed"]] for side in ("machine", "corrected")]
    assert changed == [["bedroom"], ["study"]]
    assert inspector.get(page["image_url"])["Content-Type"] == "image/jpeg"

    offered_project(api, user)
    with pytest.raises(CommandError, match="No plan has passed"):
        exported(tmp_path / "early")
    judge(inspector, found["sample"][0], "wrong")
    assert len(exported(tmp_path / "unchecked", "--unchecked")) == 1
    judge(inspector, found["sample"][0], "right")
    conclude(inspector, found)
    assert [entry["passed_check"] for entry in exported(tmp_path / "checked")] == [True]
    submit(api, project)
    assert states() == {"waiting": 2}

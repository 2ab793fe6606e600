import pytest
import shapely
from django.core.management import CommandError
from django.utils import timezone
from PIL import Image

from ml.evaluation.drawings import Drawing
from ml.plan.document import Label, Photo
from ml.plan.geometry import FloorGeometry
from tests.plans import house
from tests.reviewed import (
    STRUCTURE,
    correct,
    delete_project,
    exported,
    kinds,
    offered_project,
    picture,
    recognised_project,
    seen_house,
    submit,
)
from webapp.datasets.models import Sheet
from webapp.projects.models import Project


def room_types(labels):
    return [room.type for room in Drawing(labels).select("room")]


def test_only_submitted_plans_go_out_and_only_as_they_were_submitted(api, user, tmp_path):
    recognised_project(user)
    project = offered_project(api, user)
    edited = seen_house()
    edited.rooms[0].type = "study"
    correct(project, edited)
    [before] = exported(tmp_path / "before", "--unchecked")
    assert room_types(before["labels"])[0] == "bedroom"
    [listed] = api.get("/api/submissions/").json()["results"]
    assert (listed["revision"], listed["current_revision"], listed["state"]) == (1, 2, "waiting")

    assert submit(api, project).status_code == 200
    [after] = exported(tmp_path / "after", "--unchecked")
    assert room_types(after["labels"])[0] == "study"
    assert (after["name"], after["split"]) == (before["name"], before["split"])


@pytest.mark.parametrize("how", ["withdraw", "bin", "delete"])
def test_a_plan_drops_out(api, user, inspector, tmp_path, how):
    project = offered_project(api, user)
    image = f"/api/datasets/sheets/{Sheet.objects.get().pk}/image/"
    assert inspector.get(image).status_code == 200
    if how == "withdraw":
        assert api.delete(f"/api/projects/{project.pk}/submission/").status_code == 204
    elif how == "bin":
        Project.objects.update(binned_at=timezone.now())
    else:
        delete_project(project)
    with pytest.raises(CommandError, match="no submitted plans"):
        exported(tmp_path / "set", "--unchecked")
    assert inspector.get(image).status_code == 404
    assert inspector.get("/api/datasets/statistics/").json()["images"] == 0
    assert inspector.get("/api/datasets/batches/").json()["waiting"] == []


def test_only_checked_layers_are_labels_and_notes_are_not_printed_text(api, user, tmp_path):
    floor = seen_house()
    floor.labels.append(Label(id="note", text="Keys under the mat", centre=(500, 100), width=90, depth=20))
    offered_project(api, user, floor, layers=["text", "walls"])
    [entry] = exported(tmp_path / "set", "--unchecked")
    labels = entry["labels"]
    assert labels["covers"] == entry["layers"] == ["walls", "text"]
    assert kinds(labels) == {"wall", "railing", "text"}
    assert [text.members["text"] for text in Drawing(labels).select("text")] == ["寝室 <1>"]
    assert "metres_per_pixel" not in labels
    assert sorted(path.split("/")[1] for path in entry["sha256"]) == ["images", "images", "masks"]


@pytest.mark.parametrize(
    ("inferred", "lost"), [("rooms", {"rooms"}), ("openings", {"openings"}), ("walls", set(STRUCTURE))]
)
def test_a_layer_with_an_inferred_part_cannot_be_claimed(api, user, inferred, lost):
    floor = seen_house()
    getattr(floor, inferred)[2].origin = "inferred"
    project = recognised_project(user, floor)
    assert api.get(f"/api/projects/{project.pk}/submission/").json()["gaps"].keys() == lost
    for layer in STRUCTURE:
        response = submit(api, project, [layer])
        assert response.status_code == (400 if layer in lost else 200)
        assert layer not in lost or "inferred" in response.json()["detail"]


def test_each_page_keeps_only_the_layers_that_are_sound_on_it(api, user, tmp_path):
    guessed = seen_house("estimated", page=1)
    guessed.rooms[2].origin = "inferred"
    unpictured = house().model_copy(update={"id": "f3"})
    offered_project(api, user, seen_house(), guessed, unpictured, images=[picture(1), picture(2), picture(3)])
    whole, partial = exported(tmp_path / "set", "--unchecked")
    assert whole["layers"] == [*STRUCTURE, "scale"]
    assert whole["labels"]["metres_per_pixel"] == pytest.approx(0.02)
    assert partial["layers"] == ["walls", "openings"]
    assert "room" not in kinds(partial["labels"])
    assert not {"metres_per_pixel", "scale_source"} & partial["labels"].keys()
    assert not any("completion" in path for path in partial["sha256"])


def test_labels_fit_the_stored_copy_of_a_large_or_photographed_page(api, user, tmp_path):
    floor = seen_house(size=(5120, 4160))
    floor.source.photo = Photo(width=900, height=700, homography=(0.1, 0.02, 30, 0, 0.1, 9, 1e-5, 0))
    offered_project(api, user, floor, images=[Image.new("RGB", (5120, 4160))], layers=["symbols", "rooms", "scale"])
    [entry] = exported(tmp_path / "set", "--unchecked")
    labels, zoom = entry["labels"], 4096 / 640
    with Image.open(tmp_path / f"set/{entry['split']}/images/{entry['name']}.jpg") as image:
        assert list(image.size) == labels["image"] == [4096, 3328]
    assert Drawing(labels).select("symbol")[0].shape.centroid.distance(shapely.Point(170 * zoom, 200 * zoom)) < 0.01
    square_metres = Drawing(labels).select("room")[0].shape.area * labels["metres_per_pixel"] ** 2
    assert square_metres == pytest.approx(FloorGeometry(floor).rooms[0].outline.area / 1e4, rel=1e-3)


@pytest.mark.parametrize(
    "source",
    [None, {"width": 700}, {"page": 5}, {"transform": (0, 0, 0, 0, 0, 0)}, {"transform": (1, 0, 0, 1, 9000, 0)}],
)
def test_a_plan_that_is_not_over_its_picture_is_refused(api, user, source):
    floor = seen_house()
    floor.source = source and floor.source.model_copy(update=source)
    project = recognised_project(user, floor)
    assert api.get(f"/api/projects/{project.pk}/submission/").json()["pages"] == []
    assert "uploaded picture" in submit(api, project).json()["detail"]


def test_bad_submissions_say_what_is_wrong(api, user):
    project = recognised_project(user, seen_house("estimated"))
    assert "only estimated" in submit(api, project).json()["detail"]
    assert submit(api, project, []).status_code == submit(api, project, ["roofs"]).status_code == 400
    correct(Project.objects.get(), seen_house())
    assert submit(api, project, ["walls"]).status_code == 409  # of the revision before
    assert "besides the scale" in submit(api, Project.objects.get(), ["scale"]).json()["detail"]
    assert not Sheet.objects.exists()


def test_nobody_submits_or_withdraws_for_another_and_only_admins_look(api, user, inspector):
    project = offered_project(api, user)
    route = f"/api/projects/{project.pk}/submission/"
    assert {
        reply.status_code for reply in (inspector.get(route), submit(inspector, project), inspector.delete(route))
    } == {404}
    assert inspector.get("/api/submissions/").json()["results"] == []
    sheet = Sheet.objects.get().pk
    for path in (
        "batches",
        "batches/1",
        "inspections/1",
        f"sheets/{sheet}/image",
        "statistics",
        "export",
        "export/file",
    ):
        assert api.get(f"/api/datasets/{path}/").status_code == 403
    assert api.post("/api/datasets/batches/1/conclude/").status_code == 403


def test_statistics_count_rooms_sizes_and_corrections_by_version(api, user, inspector):
    offered_project(api, user, version="old")
    project, floor = recognised_project(user, version="new"), seen_house()
    floor.rooms[0].type = "study"
    del floor.openings[0]
    floor.scale.metres_per_unit *= 1.1
    correct(project, floor)
    submit(api, project)
    found = inspector.get("/api/datasets/statistics/").json()
    assert (found["images"], found["kinds"]["room"], found["room_types"]["bedroom"]) == (2, 10, 1)
    # The house takes 555 by 430 pixels of 640 by 520.
    for name, start in (("sides", 500), ("plan_sides", 500), ("fills", 70)):
        assert {bin["start"]: bin["count"] for bin in found[name] if bin["count"]} == {start: 2}
    old, new = found["versions"]
    assert (old["version"], old["untouched"], set(old["changed"].values())) == ("old", 1, {0})
    assert (new["version"], new["untouched"]) == ("new", 0)
    assert new["changed"] == {"rooms": 20, "walls": 0, "openings": round(100 / 11, 1), "scale": 100}

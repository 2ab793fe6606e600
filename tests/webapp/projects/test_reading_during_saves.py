import pytest

from ml.plan.document import Plan
from tests.client import drawn
from tests.plans import house
from webapp.projects.models import Project, Revision
from webapp.projects.revisions import save_plan
from webapp.projects.selectors import projects_of
from webapp.projects.services import merge_project
from webapp.projects.views.base import OwnProjects


@pytest.mark.parametrize("path", ["plan/", "export/geojson/"])
def test_a_read_gets_the_newer_plan_when_a_save_thins_out_the_revision_that_it_found(api, monkeypatch, path):
    url, find = drawn(api, Plan(floors=[house()])), OwnProjects.get_object

    def save(name, base):
        plan = Plan(floors=[house().model_copy(update={"name": name})])
        save_plan(Project.objects.get(), plan, base=base, kind="edited", token="")

    save("Older", 1)
    monkeypatch.setattr(OwnProjects, "get_object", lambda view: (find(view), save("Newer", 2))[0])
    assert b"Newer" in api.get(url + path).content
    assert not Revision.objects.filter(number=2).exists()


def test_a_merge_takes_the_newer_plan_too(api, recognised):
    drawn(api, Plan(floors=[house()]))
    other = Project.objects.exclude(pk=recognised.pk).get()
    save_plan(other, Plan(floors=[house()]), base=1, kind="edited", token="")
    found = projects_of(other.owner).get(pk=other.pk)
    save_plan(other, Plan(floors=[house().model_copy(update={"name": "Newer"})]), base=2, kind="edited", token="")
    merge_project(recognised, found)
    assert recognised.offer.plan.floors[0].name == "Newer"

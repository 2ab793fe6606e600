import pytest

from ml.plan.document import Plan
from tests.client import drawn
from tests.plans import house
from webapp.projects.models import Project, Revision
from webapp.projects.revisions import save_plan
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

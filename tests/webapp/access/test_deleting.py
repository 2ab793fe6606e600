from django.apps import apps

from tests.reviewed import recognised_project
from webapp.accounts.models import User


def test_deleting_an_account_leaves_nothing_of_it_and_all_of_the_others(world, api, user, stranger, settings):
    kept = recognised_project(stranger)
    assert list(settings.MEDIA_ROOT.glob("datasets/*.tar"))

    assert world.admin.delete(f"/api/people/{user.pk}/").status_code == 204
    assert sorted(str(file.parent.name) for file in settings.MEDIA_ROOT.glob("*/*")) == [str(kept.pk)] * 2
    for name in ("accounts.ApiToken", "branding.Branding", "datasets.Submission", "datasets.Sheet", "datasets.Batch"):
        assert not apps.get_model(name).objects.exists(), name
    assert list(apps.get_model("projects.Project").objects.all()) == [kept]
    assert api.get("/api/projects/").status_code == 401
    assert world.admin.get("/api/datasets/export/file/").status_code == 404


def test_no_admin_deletes_their_own_account(world, stranger):
    assert world.admin.delete(f"/api/people/{User.objects.get(is_superuser=True).pk}/").status_code == 409
    assert User.objects.filter(is_active=True).count() == 3

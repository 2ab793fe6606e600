import pytest
from rest_framework.test import APIClient

from ml.plan.document import Plan
from tests.client import drawn
from tests.plans import floor_of, two_storeys
from webapp.accounts.models import User

PARTS = ("", "floors/1/", "model/")


@pytest.fixture
def visitor(settings, tmp_path):
    settings.FRONTEND_DIR = tmp_path
    (tmp_path / "share.html").write_text("shared")
    (tmp_path / "index.html").write_text("app")
    return APIClient()


def link(api, url):
    return api.put(f"{url}share/").json()["share_path"]


def statuses(visitor, path):
    urls = [path, *(f"{path.replace('/share/', '/api/shared/')}/{part}" for part in PARTS)]
    return {visitor.get(url).status_code for url in urls}


def test_a_link_works_from_when_it_is_asked_for_until_it_is_revoked(api, visitor, recognised):
    url = f"/api/projects/{recognised.pk}/"
    assert api.get(url).json()["share_path"] is None
    assert statuses(visitor, f"/share/{recognised.pk}") == statuses(visitor, "/share/None") == {404}
    path = link(api, url)
    assert len(path) == len("/share/") + 43 and link(api, url) == path
    assert statuses(visitor, path) == {200}
    api.delete(f"{url}share/")
    assert link(api, url) != path
    assert statuses(visitor, path) == {404}


def test_a_link_rests_while_its_project_is_in_the_bin_or_its_owner_locked(api, visitor, recognised):
    path = link(api, f"/api/projects/{recognised.pk}/")
    api.post("/api/bin/", {"ids": [str(recognised.pk)]})
    assert statuses(visitor, path) == {404}
    api.post("/api/bin/restore/", {"ids": [str(recognised.pk)]})
    assert statuses(visitor, path) == {200}
    User.objects.update(is_active=False)
    assert statuses(visitor, path) == {404}


def test_a_visitor_learns_nothing_of_the_file_the_history_or_the_account(api, visitor, recognised):
    url = f"/api/projects/{recognised.pk}/"
    api.patch(url, {"name": "smith-divorce-scan"})
    shared = link(api, url).replace("/share/", "/api/shared/")
    for part in PARTS:
        response = visitor.get(f"{shared}/{part}")
        told = response.content + str(response.headers).encode()
        for secret in ("smith-divorce", "agent@", str(recognised.pk), "revision", "image/jpeg"):
            assert secret.encode() not in told, (part, secret)
        assert "no-cache" in response["Cache-Control"] and not response.cookies
    assert set(visitor.get(f"{shared}/").json()) == {"address", "units", "disclaimer", "floors"}
    assert visitor.put(f"{shared}/").status_code == 405


def test_a_visitor_sees_the_current_plan_with_its_guesses_marked(api, visitor):
    plan = two_storeys()
    url = drawn(api, plan, address="12 Mill Lane")
    shared = link(api, url).replace("/share/", "/api/shared/")
    ground, attic = visitor.get(f"{shared}/").json()["floors"]
    assert (ground["is_scale_estimated"], attic["is_scale_estimated"]) == (False, True)
    assert [room["name"] for room in ground["rooms"] if room["total"] == "inferred"] == ["Bathroom"]
    assert attic["rooms"][0]["square_metres"] == pytest.approx(5.8 * 3.8)
    assert b"nferred" in visitor.get(f"{shared}/floors/1/").content
    assert b"stimated" in visitor.get(f"{shared}/floors/2/").content
    assert b"sq ft" in visitor.get(f"{shared}/floors/2/?units=imperial").content
    assert [visitor.get(f"{shared}/floors/{floor}/").status_code for floor in (0, 3)] == [404, 404]

    plan.floors[0].rooms[0].name = "Nursery"
    api.put(f"{url}plan/", {"plan": plan.model_dump(mode="json"), "base": 1})
    assert all(b"Nursery" in visitor.get(f"{shared}/{part}").content for part in PARTS)


def test_only_the_share_page_may_be_framed(api, visitor, recognised):
    page = visitor.get(link(api, f"/api/projects/{recognised.pk}/"))
    assert (page.content, page.get("X-Frame-Options"), page["X-Robots-Tag"]) == (b"shared", None, "noindex")
    assert visitor.get("/")["X-Frame-Options"] == "DENY"


def test_there_is_nothing_to_share_before_there_is_a_plan(api, project):
    assert api.put(f"/api/projects/{project.pk}/share/").status_code == 409


@pytest.mark.parametrize("floors", [[], [floor_of([])]])
def test_a_plan_that_has_been_emptied_is_no_error(api, visitor, floors):
    url = drawn(api, Plan(floors=floors))
    assert statuses(visitor, link(api, url)) == ({200} if floors else {200, 404})

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, PngImagePlugin
from rest_framework.test import APIClient

from tests.pictures import saved
from tests.webapp.exports.readers import pdf_text, svg_texts
from webapp.projects.models import Project

BRAND = {"colour": "#8a1538", "contact": "Harbour Estates", "disclaimer": "Roughly so.", "shows_both_units": True}


def put_logo(api, data):
    return api.put("/api/branding/logo/", {"file": SimpleUploadedFile("logo.png", data)}, format="multipart")


def export(api, project, path="svg", **query):
    return api.get(f"/api/projects/{project.id}/export/{path}/", query)


@pytest.fixture
def branded(api, recognised):
    assert api.patch("/api/branding/", BRAND).status_code == 200
    assert put_logo(api, saved(Image.new("RGB", (90, 30), "red"), "JPEG")).status_code == 200
    return recognised


def test_an_export_has_the_accounts_branding_and_the_projects_address(api, branded):
    assert "flat" in svg_texts(export(api, branded).content)
    Project.objects.update(address="12 Mill Lane")
    response = export(api, branded)
    assert {"12 Mill Lane", "Harbour Estates", "Roughly so."} <= set(svg_texts(response.content))
    assert all(part in response.text for part in ("#8a1538", "<image", "sq ft", "m²"))
    assert response["Content-Disposition"] == 'attachment; filename="12 Mill Lane.svg"'


def test_an_unbranded_copy_keeps_only_the_address_and_the_small_print(api, branded):
    response = export(api, branded, unbranded="true")
    assert not any(part in response.text for part in ("#8a1538", "<image", "Harbour"))
    assert {"flat", "Roughly so."} <= set(svg_texts(response.content))
    assert "flat (unbranded).svg" in response["Content-Disposition"]


def test_the_query_overrides_what_is_saved(api, branded):
    text = pdf_text(export(api, branded, "pdf", units="imperial", address="Quay St", disclaimer="", floor=1).content)
    assert "Quay St" in text and "Harbour" in text and "m²" not in text and "Roughly" not in text
    assert "Not to scale" in svg_texts(export(api, branded, "pdf/preview").content)


@pytest.mark.parametrize(
    "query", [{"floor": 2}, {"floor": 0}, {"pixels": 10**6}, {"colour": 'red"/>'}, {"theme": "neon"}, {"north": "nan"}]
)
def test_a_bad_choice_is_refused_with_a_reason(api, recognised, query):
    for path in ("png", "pdf/preview"):
        response = export(api, recognised, path, **query)
        assert response.status_code == 400 and response.json()["detail"]


def test_branding_is_each_accounts_own(branded, stranger):
    other = APIClient()
    assert other.get("/api/branding/").status_code == 401
    other.force_login(stranger)
    assert other.get("/api/branding/").json()["contact"] == ""
    assert other.get("/api/branding/logo/").status_code == 404
    assert export(other, branded, "svg/preview").status_code == 404


def test_a_logo_is_encoded_afresh_and_can_be_removed(api):
    picture, notes, file = Image.new("RGBA", (4000, 1000)), PngImagePlugin.PngInfo(), io.BytesIO()
    picture.paste("navy", (500, 200, 3500, 700))
    notes.add_text("Author", "a secret")
    picture.save(file, "PNG", pnginfo=notes, compress_level=1)
    served = api.get(put_logo(api, file.getvalue() + b"<script>").json()["logo"]).content
    assert b"secret" not in served and b"<script>" not in served
    assert Image.open(io.BytesIO(served)).size == (720, 120)
    assert api.delete("/api/branding/logo/").json()["logo"] is None


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "Use a PNG"),
        (saved(Image.effect_noise((90, 90), 50), "PNG")[:900], "damaged"),
        (saved(Image.new("1", (5000, 4000)), "PNG"), "16 megapixels"),
        (b"\x89PNG" + bytes(6 * 2**20), "5 MB"),
    ],
    ids=["svg", "truncated", "vast", "heavy"],
)
def test_a_bad_logo_is_refused_and_the_old_one_stays(api, branded, data, reason):
    before = api.get("/api/branding/").json()
    response = put_logo(api, data)
    assert response.status_code == 400 and reason in response.json()["detail"]
    assert api.get("/api/branding/").json() == before

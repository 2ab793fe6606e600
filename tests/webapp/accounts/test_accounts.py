import time

import pytest
from django.conf import settings
from rest_framework.test import APIClient

from webapp.accounts.models import User
from webapp.accounts.services.joining import make_setup_token

CREDENTIALS = {"email": "agent@example.com", "password": "bay-window-42"}


def set_up(client, **changes):
    return client.post("/api/setup/", CREDENTIALS | {"token": make_setup_token()} | changes)


def test_the_setup_link_creates_an_admin_once(site):
    client = APIClient()
    assert client.get("/api/session/").json() == {
        "user": None,
        "needs_setup": True,
        "is_sign_up_open": False,
        "sends_email": False,
        "bin_days": 30,
    }
    assert set_up(client).status_code == 200
    user = client.get("/api/session/").json()["user"]
    assert user == {"email": "agent@example.com", "is_admin": True, "units": "metric"}
    assert set_up(APIClient(), email="second@example.com").status_code == 403
    assert User.objects.count() == 1


def test_setup_needs_a_true_and_fresh_token(site, monkeypatch):
    assert set_up(APIClient(), token=make_setup_token()[:-2]).status_code == 403
    token, later = make_setup_token(), time.time() + 25 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert "expired" in set_up(APIClient(), token=token).json()["detail"]
    assert not User.objects.exists()


def test_setup_names_what_is_wrong_with_a_password(site):
    assert set_up(APIClient(), password="password").json()["invalid"] == {"password": "This password is too common."}


def test_signing_in_ignores_the_emails_case_and_signing_out_ends_it(user):
    client = APIClient()
    assert client.post("/api/session/", CREDENTIALS | {"email": "Agent@Example.com"}).status_code == 200
    assert client.get("/api/projects/").status_code == 200
    client.delete("/api/session/")
    assert client.get("/api/projects/").status_code == 401


def test_a_locked_account_cannot_sign_in(user):
    User.objects.update(is_active=False)
    assert APIClient().post("/api/session/", CREDENTIALS).status_code == 400


def test_repeated_wrong_passwords_are_slowed(user):
    statuses = [APIClient().post("/api/session/", CREDENTIALS | {"password": "no"}).status_code for _ in range(11)]
    assert statuses == [400] * 10 + [429]


@pytest.mark.parametrize("is_signed_in, path", [(False, "/api/session/"), (True, "/api/projects/sample/")])
def test_writes_need_the_csrf_token(user, is_signed_in, path):
    client = APIClient(enforce_csrf_checks=True)
    if is_signed_in:
        client.force_login(user)
    token = client.get("/api/session/").cookies[settings.CSRF_COOKIE_NAME].value
    assert client.post(path, CREDENTIALS).status_code == 403
    assert client.post(path, CREDENTIALS, headers={"X-CSRFToken": token}).status_code in (200, 201)

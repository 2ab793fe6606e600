import re
import runpy
import threading
from datetime import datetime, timedelta
from urllib.parse import parse_qsl

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import mailers
from django.utils import timezone
from rest_framework.test import APIClient

from tests.client import bearing
from webapp.accounts.models import ApiToken, Invitation, User
from webapp.settings import site as site_settings

NEW = {"email": "new@example.com", "password": "dormer-loft-9"}


@pytest.fixture
def admin(api, user):
    User.objects.filter(pk=user.pk).update(is_superuser=True)
    return api


@pytest.fixture
def mail(settings, mailoutbox):
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, "https://plans.example.com"
    settings.MAILERS = {"default": {"BACKEND": "django.core.mail.backends.locmem.EmailBackend"}}
    return mailoutbox


def delivered(mail):
    for thread in threading.enumerate():
        if thread.name == "mail":
            thread.join()
    return mail


def secret(link):
    return dict(parse_qsl(re.search(r"#(\S+)", link)[1]))


def invite(admin, **fields):
    return secret(admin.post("/api/invitations/", {"email": NEW["email"], **fields}).json()["path"])


def post(path, fields):
    return APIClient().post(f"/api/{path}/", fields)


def new_token(client):
    return bearing(client.post("/api/tokens/", {"name": "Portal"}).json()["key"], enforce_csrf_checks=True)


def test_sign_up_is_closed_until_an_admin_opens_it(admin, rival):
    assert rival.put("/api/sign-up/", {"is_sign_up_open": True}).status_code == 403
    assert post("join", NEW).status_code == 403
    admin.put("/api/sign-up/", {"is_sign_up_open": True})
    assert post("join", NEW | {"is_admin": True}).json()["user"]["is_admin"] is False
    assert list(post("join", NEW | {"email": "NEW@example.com"}).json()["invalid"]) == ["email"]
    admin.put("/api/sign-up/", {"is_sign_up_open": False})
    assert post("join", NEW | {"email": "late@example.com"}).status_code == 403


def test_open_sign_up_takes_no_invited_address_and_admins_see_who_was_not_checked(admin):
    admin.put("/api/sign-up/", {"is_sign_up_open": True})
    link = invite(admin)
    assert post("join", NEW).status_code == 403
    assert post("join", NEW | link).status_code == post("join", NEW | {"email": "zed@example.com"}).status_code == 200
    assert [person["is_self_declared"] for person in admin.get("/api/people/").json()["results"]] == [
        False,
        False,
        True,
    ]


def test_with_a_mail_server_open_sign_up_proves_the_address_and_tells_nobody_who_has_an_account(admin, user, mail):
    assert post("join/link", NEW).status_code == 403
    admin.put("/api/sign-up/", {"is_sign_up_open": True})
    assert post("join", NEW).json() == post("join", NEW | {"email": user.email}).json()
    assert {post("join/link", {"email": email}).status_code for email in (user.email, *[NEW["email"]] * 2)} == {204}
    known, new = sorted(delivered(mail), key=lambda message: message.to)
    assert "token" not in known.body
    link = secret(new.body)
    assert post("join", NEW | link | {"email": "other@example.com"}).status_code == 403
    admin.put("/api/sign-up/", {"is_sign_up_open": False})
    assert post("join", NEW | link).status_code == 403
    admin.put("/api/sign-up/", {"is_sign_up_open": True})
    assert post("join", NEW | link).json()["user"]["is_admin"] is False
    assert post("join", NEW | link).status_code == 400


def test_an_invitation_admits_its_address_once(admin):
    replaced, link = invite(admin), invite(admin, is_admin=True)
    assert link["token"] not in str(list(Invitation.objects.values()))
    assert post("join", NEW | replaced).status_code == 403
    assert post("join", NEW | link | {"email": "other@example.com"}).status_code == 403
    assert post("join", link | {"password": "password"}).status_code == 400
    assert post("join", NEW | link).json()["user"]["is_admin"] is True
    assert post("join", NEW | link).status_code == 403
    assert admin.post("/api/invitations/", {"email": "NEW@example.com"}).status_code == 400


def test_an_invitation_ends_when_it_is_withdrawn_or_old_or_its_admin_is_gone(admin):
    link = invite(admin)
    admin.delete(f"/api/invitations/{admin.get('/api/invitations/').json()[0]['id']}/")
    assert post("join", NEW | link).status_code == 403
    link = invite(admin)
    Invitation.objects.update(expires_at=timezone.now())
    assert post("join", NEW | link).status_code == 403
    link = invite(admin)
    User.objects.update(is_superuser=False)
    assert post("join", NEW | link).status_code == 403


def test_an_admins_reset_link_works_once_and_ends_the_old_ways_in(admin, rival, stranger):
    program = new_token(rival)
    answer = admin.post(f"/api/people/{stranger.pk}/reset/").json()
    link = secret(answer["path"]) | {"password": NEW["password"]}
    assert answer["is_mailed"] is False
    assert post("password/reset", link | {"email": "agent@example.com"}).status_code == 403
    assert post("password/reset", link).json()["user"]["email"] == stranger.email
    assert post("password/reset", link).status_code == 403
    assert rival.get("/api/projects/").status_code == program.get("/api/projects/").status_code == 401
    assert post("session", link).status_code == 200


def test_a_reset_link_lasts_a_day(admin, stranger, monkeypatch):
    link = secret(admin.post(f"/api/people/{stranger.pk}/reset/").json()["path"])
    monkeypatch.setattr(default_token_generator, "_now", lambda: datetime.now() + timedelta(hours=25))
    assert post("password/reset", link | {"password": NEW["password"]}).status_code == 403


def test_a_forgotten_password_is_reset_by_mail_and_no_answer_tells_who_has_an_account(user, mail):
    answers = [
        post("password/forgot", {"email": email}) for email in ("nobody@example.com", *["Agent@example.com"] * 2)
    ]
    assert {(answer.status_code, answer.content) for answer in answers} == {(204, b"")}
    (message,) = delivered(mail)
    assert message.to == [user.email] and "https://plans.example.com/reset#" in message.body
    assert post("password/reset", secret(message.body) | {"password": NEW["password"]}).status_code == 200


def test_an_invitation_is_mailed_and_still_handed_over_if_that_fails(admin, mail, monkeypatch):
    def refuse(*message):
        raise ConnectionRefusedError

    assert invite(admin) == secret(mail[0].body)
    monkeypatch.setattr("webapp.accounts.mail.send_mail", refuse)
    answer = admin.post("/api/invitations/", {"email": NEW["email"]}).json()
    assert answer["is_mailed"] is False and post("join", NEW | secret(answer["path"])).status_code == 200


def test_changing_a_password_needs_the_old_one_and_ends_other_sessions(api, user):
    elsewhere = APIClient()
    elsewhere.force_login(user)
    assert list(api.post("/api/password/", NEW | {"current": "guess"}).json()["invalid"]) == ["current"]
    assert api.post("/api/password/", NEW | {"current": "bay-window-42"}).status_code == 204
    assert (api.get("/api/projects/").status_code, elsewhere.get("/api/projects/").status_code) == (200, 401)


def test_a_token_acts_as_its_user_until_it_is_revoked(api, rival):
    key = api.post("/api/tokens/", {"name": "Portal"}).json()["key"]
    assert key[:-4] not in str(list(ApiToken.objects.values())) and key.startswith("fs_")
    assert bearing(key, enforce_csrf_checks=True).post("/api/projects/blank/").status_code == 201
    assert bearing(key[:-1]).get("/api/projects/").status_code == 401
    (token,) = api.get("/api/tokens/").json()
    assert token["used_at"] and api.get("/api/projects/").json()["count"] == 1
    assert rival.get("/api/tokens/").json() == []
    assert rival.delete(f"/api/tokens/{token['id']}/").status_code == 404
    api.delete(f"/api/tokens/{token['id']}/")
    assert bearing(key).get("/api/projects/").status_code == 401


def test_accounts_are_managed_by_admins_in_a_browser_only(admin, rival, user):
    program = new_token(admin)
    routes = [("get", "people"), ("patch", f"people/{user.pk}"), ("post", f"people/{user.pk}/reset")]
    routes += [("get", "invitations"), ("post", "invitations"), ("delete", "invitations/1"), ("put", "sign-up")]
    for method, path in routes:
        assert getattr(rival, method)(f"/api/{path}/").status_code == 403, path
    for method, path in [*routes, ("get", "tokens"), ("post", "tokens"), ("post", "password")]:
        assert getattr(program, method)(f"/api/{path}/").status_code == (401 if method == "get" else 403), path


def test_locking_stops_sessions_and_tokens_and_no_admin_locks_themselves(admin, rival, user, stranger):
    program = new_token(rival)
    assert admin.patch(f"/api/people/{user.pk}/", {"is_admin": False}).status_code == 409
    assert admin.patch(f"/api/people/{stranger.pk}/", {"is_active": False}).json()["is_active"] is False
    assert rival.get("/api/projects/").status_code == program.get("/api/projects/").status_code == 401
    admin.patch(f"/api/people/{stranger.pk}/", {"is_active": True, "is_admin": True})
    assert program.get("/api/session/").json()["user"]["is_admin"] is True


def test_the_mail_servers_address_reaches_the_mailer(settings, monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://post:p%40ss@mail.example.com")
    monkeypatch.setenv("FLOORSMITH_EMAIL_FROM", "plans@example.com")
    monkeypatch.setenv("FLOORSMITH_URL", "https://plans.example.com")
    settings.MAILERS = runpy.run_path(site_settings.__file__)["MAILERS"]
    wanted = {"host": "mail.example.com", "port": 587, "username": "post", "password": "p@ss", "use_tls": True}
    assert vars(mailers.default).items() >= wanted.items()

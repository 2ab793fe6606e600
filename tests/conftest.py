import uuid

import django.conf
import pytest
from django.core.cache import cache
from django.core.files.storage import default_storage
from PIL import Image
from rest_framework.test import APIClient

from ml.plan.document import Plan, Source
from tests.pictures import saved
from tests.plans import house
from webapp.accounts.models import User
from webapp.jobs import messages
from webapp.jobs.recovery import register_worker
from webapp.jobs.services import claim_job, finish_job
from webapp.projects.revisions import offer_plan
from webapp.projects.services import create_project, store_page


@pytest.fixture(scope="session")
def django_db_modify_db_settings(tmp_path_factory):
    """A file, as in use: threads that share an in-memory SQLite database fail instead of waiting for each other."""
    database = django.conf.settings.DATABASES["default"]
    if database["ENGINE"].endswith("sqlite3"):
        database["TEST"]["NAME"] = str(tmp_path_factory.mktemp("database") / "test.sqlite3")


@pytest.fixture
def site(transactional_db, settings, tmp_path):
    """An empty installation. Transactions really commit, so what waits for a commit runs."""
    settings.MEDIA_ROOT = tmp_path / "files"
    if settings.S3_BUCKET:
        default_storage.prepare()
        default_storage.location = uuid.uuid4().hex
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    cache.clear()


@pytest.fixture
def queued(site, monkeypatch):
    """The kind of job that each message to the broker named."""
    sent = []
    monkeypatch.setattr(messages, "send_to_worker", sent.append)
    return sent


@pytest.fixture
def user(queued):
    return User.objects.create_user("agent@example.com", "bay-window-42")


@pytest.fixture
def stranger(queued):
    return User.objects.create_user("rival@example.com", "box-room-17")


@pytest.fixture
def api(user):
    client = APIClient()
    client.force_login(user)
    return client


@pytest.fixture
def rival(stranger):
    """The stranger's client."""
    client = APIClient()
    client.force_login(stranger)
    return client


@pytest.fixture
def worker(site):
    return register_worker()


@pytest.fixture
def project(user):
    return create_project(owner=user, filename="flat.png", data=saved(Image.new("RGB", (80, 60), "white"), "PNG"))


@pytest.fixture
def recognised(project, worker):
    job = claim_job(project.job_id, worker)
    store_page(project, 0, Image.new("RGB", (80, 60), "white"))
    finish_job(job)
    floor = house("estimated").model_copy(update={"source": Source(width=80, height=60)})
    offer_plan(project, Plan(floors=[floor]), "recognised")
    return project

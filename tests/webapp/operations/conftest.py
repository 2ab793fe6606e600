import pytest
from rest_framework.test import APIClient

from tests.webapp.access.conftest import world  # noqa: F401
from webapp.accounts.models import User


@pytest.fixture
def admin(queued):
    client = APIClient()
    client.force_login(User.objects.create_superuser("operator@example.com"))
    return client


@pytest.fixture
def path(site, settings, tmp_path):
    """Where a backup goes."""
    settings.DATA_DIR, settings.BROKER_DIR = tmp_path / "data", tmp_path / "data" / "broker"
    settings.SECRET_KEY_FILE = settings.DATA_DIR / "secret-key"
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "all.zip"

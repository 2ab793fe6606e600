import pytest
from rest_framework.test import APIClient

from webapp.accounts.models import User


@pytest.fixture
def admin(queued):
    return User.objects.create_superuser("admin@example.com", "sash-cord-93")


@pytest.fixture
def inspector(admin):
    client = APIClient()
    client.force_login(admin)
    return client

"""Writes to the database directly, which is far quicker than the API. Call these through `Site.inside` only."""

import random
import secrets

from django.conf import settings
from django.db import connection, transaction
from django.db.models import OuterRef
from django.test import Client
from django.test.utils import CaptureQueriesContext
from PIL import Image

from webapp.accounts.models import User
from webapp.commands.benchmarks.plans import furnished_plan
from webapp.jobs.models import Job
from webapp.projects.models import Page, Project, Revision
from webapp.projects.revisions import figures_of
from webapp.projects.sample import SAMPLE_PLAN
from webapp.projects.services import store_page
from webapp.projects.words import named

STREETS = ("Mill Lane", "High Street", "Rue de l'Église", "Station Road", "Harbour View", "Müllerstraße")


def add_accounts(count: int) -> list[str]:
    """Admins with no password. Returns their sessions."""
    sessions = []
    for number in range(count):
        client = Client()
        client.force_login(User.objects.create_superuser(f"agent-{number}@example.com"))
        sessions.append(client.cookies[settings.SESSION_COOKIE_NAME].value)
    return sessions


def add_colleague() -> dict[str, str]:
    """An account with a password, which it returns with its email."""
    credentials = {"email": "colleague@example.com", "password": secrets.token_urlsafe()}
    User.objects.create_user(**credentials)
    return credentials


@transaction.atomic
def add_projects(count: int, name: str = "Scan", revisions: int = 1) -> list[str]:
    """For the first account. Each has a plan of 15 rooms, a finished job and a page, whose files they all share."""
    owner, dice, plan = User.objects.earliest("pk"), random.Random(0), furnished_plan(5, 3)
    fields = {"document": plan.model_dump(mode="json"), **figures_of(plan)}
    words = (named(f"{name} {n}", f"{dice.randint(1, 200)} {dice.choice(STREETS)}") for n in range(count))
    first, *rest = projects = Project.objects.bulk_create(Project(owner=owner, page_count=1, **w) for w in words)
    store_page(first, 0, Image.open(SAMPLE_PLAN).convert("RGB"))
    page = first.pages.values("index", "width", "height", "image", "thumbnail").get()
    Page.objects.bulk_create(Page(project=project, **page) for project in rest)
    job = {"owner": owner, "kind": Job.Kind.RECOGNITION, "state": Job.State.DONE}
    Job.objects.bulk_create(Job(project=project, **job) for project in projects)
    history = (
        Revision(project=project, number=number + 1, kind=Revision.Kind.RESTORED, **fields)
        for project in projects
        for number in range(revisions)
    )
    Revision.objects.bulk_create(history, batch_size=200)
    Project.objects.filter(name__startswith=name).update(
        job=Job.objects.filter(project=OuterRef("pk")).values("pk"),
        revision=Revision.objects.filter(project=OuterRef("pk"), number=revisions).values("pk"),
    )
    return [str(project.pk) for project in projects]


def count_queries(session: str, requests: list[tuple[str, str, str]]) -> list[int]:
    """For each method, path and body."""
    client, counts = Client(headers={"Host": "localhost"}), []
    client.cookies[settings.SESSION_COOKIE_NAME] = session
    for method, path, body in requests:
        with CaptureQueriesContext(connection) as queries:
            response = client.generic(method, f"/api/{path}", body, "application/json")
        if response.status_code != 200:
            raise RuntimeError(f"{method} {path}: {response.status_code}")
        counts.append(len(queries))
    return counts

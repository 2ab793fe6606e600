"""Times the list of projects, in a scratch database of the configured kind."""

import random
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from ml.plan.document import Plan
from webapp.accounts.models import User
from webapp.commands.benchmarks.plans import grid_of_rooms
from webapp.jobs.models import Job
from webapp.projects.models import Page, Project, Revision
from webapp.projects.revisions import figures_of
from webapp.projects.selectors import stamps_of_active_projects
from webapp.projects.words import named

REPEATS = 40
STREETS = ("Mill Lane", "High Street", "Rue de l'Église", "Station Road", "Harbour View", "Müllerstraße")


def report(count: int = 10_000) -> Iterator[str]:
    """One user owns all the projects, and each has a plan of 15 rooms, a page and a job."""
    with _scratch_database():
        user = User.objects.create_user("benchmark@example.com")
        _fill(user, grid_of_rooms(5, 3), count)
        client, url = Client(SERVER_NAME="localhost"), f"/api/projects/{user.projects.earliest('pk').pk}/"
        client.force_login(user)

        def call(method: str, path: str, **body: str) -> Callable[[], None]:
            def request() -> None:
                response = getattr(client, method)(path, body, content_type="application/json")
                if response.status_code >= 300:
                    raise RuntimeError(f"{path} answered {response.status_code}")

            return request

        steps: dict[str, Callable[[], Any]] = {
            "first page": call("get", "/api/projects/"),
            "last page, by name": call("get", f"/api/projects/?sort=name&offset={max(0, count - 60)}"),
            "search, many found": call("get", "/api/projects/?q=eglise&sort=changed"),
            "search, none found": call("get", "/api/projects/?q=nowhere"),
            "open": call("get", f"{url}plan/"),
            "rename": call("patch", url, name="Renamed"),
            "a socket's look": lambda: stamps_of_active_projects(user, also=[url.split("/")[-2]]),
        }
        yield f"{f'{count:,} projects':<22} median ms   95th  queries"
        for name, step in steps.items():
            with CaptureQueriesContext(connection) as queries:
                step()
            query_count, times = len(queries), [_milliseconds(step) for _ in range(REPEATS)]
            median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            yield f"{name:<22}{median:10.0f}{slow:7.0f}{query_count:9}"


@contextmanager
def _scratch_database() -> Iterator[None]:
    with TemporaryDirectory() as folder:
        if connection.vendor == "sqlite":
            connection.settings_dict["TEST"]["NAME"] = f"{folder}/benchmark.sqlite3"
        name = connection.settings_dict["NAME"]
        connection.creation.create_test_db(verbosity=0, serialize=False)
        try:
            yield
        finally:
            connection.creation.destroy_test_db(name, verbosity=0)


@transaction.atomic
def _fill(user: User, plan: Plan, count: int) -> None:
    dice, fields = random.Random(0), {"document": plan.model_dump(mode="json"), **figures_of(plan)}
    for number in range(count):
        words = named(f"Scan {number}", f"{dice.randint(1, 200)} {dice.choice(STREETS)}")
        project = Project.objects.create(owner=user, page_count=1, **words)
        project.revision = Revision.objects.create(project=project, number=1, kind=Revision.Kind.RECOGNISED, **fields)
        project.job = Job.objects.create(project=project, owner=user, kind=Job.Kind.RECOGNITION, state=Job.State.DONE)
        project.save()
        Page.objects.create(project=project, index=0, width=2000, height=1500)


def _milliseconds(step: Callable[[], Any]) -> float:
    start = time.perf_counter()
    step()
    return (time.perf_counter() - start) * 1000

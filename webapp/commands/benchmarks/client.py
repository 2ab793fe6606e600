"""The API over real HTTP, with a session and a kept connection as a browser has."""

import time
from collections.abc import Callable
from typing import Any

import requests
from django.conf import settings
from django.core.management import CommandError

from ml.plan.document import Plan

Json = Any

CSRF_TOKEN = "benchmark".ljust(32, "0")  # Django asks only that the cookie and the header agree
PATIENCE_SECONDS = 600


def wait_for[Result](condition: Callable[[], Result | None], pause: float = 0.05) -> Result:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise CommandError(f"Gave up after waiting for {PATIENCE_SECONDS} seconds.")
        time.sleep(pause)
    return result


def is_active(job: Json) -> bool:
    return job is not None and job["state"] in ("queued", "running")


class Client:
    def __init__(self, url: str, session: str) -> None:
        self.url, self.session = url, session
        self.cookies = {settings.SESSION_COOKIE_NAME: session, settings.CSRF_COOKIE_NAME: CSRF_TOKEN}
        self.http = requests.Session()
        self.http.trust_env = False
        self.http.headers["X-CSRFToken"] = CSRF_TOKEN
        self.http.cookies.update(self.cookies)

    def send(self, method: str, path: str, **options: Any) -> requests.Response:
        """Raises HTTPError for a refusal, so that none is ever timed as an answer."""
        response = self.http.request(method, f"{self.url}/api/{path}", timeout=PATIENCE_SECONDS, **options)
        if not response.ok:
            raise requests.HTTPError(f"{method} {path}: {response.status_code} {response.text:.200}", response=response)
        return response

    def get(self, path: str) -> Json:
        return self.send("GET", path).json()

    def download(self, path: str) -> bytes:
        return self.send("GET", path).content

    def upload(self, name: str, content: bytes, **fields: str) -> str:
        return str(self.send("POST", "projects/", files={"file": (name, content)}, data=fields).json()["id"])

    def add(self, name: str, content: bytes) -> str:
        """Uploads a file, and waits for its plan."""
        project = self.upload(name, content)
        self.finish(lambda: self.get(f"projects/{project}/")["job"])
        return project

    def save(self, project: str, plan: Json, base: int) -> int:
        return int(self.send("PUT", f"projects/{project}/plan/", json={"plan": plan, "base": base}).json()["number"])

    def draw(self, plan: Plan) -> str:
        project = str(self.send("POST", "projects/blank/").json()["id"])
        self.save(project, plan.model_dump(mode="json"), 0)
        return project

    def complete(self, project: str, partial: Plan) -> None:
        path = f"projects/{project}/completions/"
        job = self.send("POST", path, json={"floor": partial.floors[0].model_dump(mode="json")}).json()
        self.finish(lambda: self.get(f"{path}{job['id']}/"))

    def share(self, project: str) -> str:
        """Returns the key."""
        return str(self.send("PUT", f"projects/{project}/share/").json()["share_path"].rpartition("/")[2])

    def finish(self, job: Callable[[], Json]) -> None:
        (ended,) = wait_for(lambda: None if is_active(now := job()) else [now])
        if ended and ended["state"] == "failed":
            raise CommandError(ended["error"])

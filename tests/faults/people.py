"""A user of a running server, over real HTTP and websockets."""

import io
import json
import re
from functools import cache

import requests
from PIL import Image
from websockets.sync.client import connect

from ml.plan.document import Plan
from tests.plans import box_floor
from tests.server import wait_for
from webapp.projects.sample import SAMPLE_PLAN

PICTURE = SAMPLE_PLAN.read_bytes()
PASSWORD = "bay-window-42"


@cache
def long_file(pages=3):
    """Keeps a worker busy for long enough to be caught at it."""
    page, file = Image.open(SAMPLE_PLAN).convert("RGB"), io.BytesIO()
    page.save(file, "TIFF", save_all=True, append_images=[page] * (pages - 1), compression="tiff_lzw")
    return file.getvalue()


class Person:
    def __init__(self, url, email, link=None):
        """`link` is a set-up link or an invitation."""
        self.url, self.email, self.session = url, email, requests.Session()
        self.session.trust_env = False
        self.get("session/")
        if link:
            path, token = re.search(r"/(setup|join)#(?:.*?token=)?([^&]+)", link).groups()
            self.ok("POST", f"{path}/", json={"email": email, "password": PASSWORD, "token": token})

    def invite(self, email):
        return Person(self.url, email, self.ok("POST", "invitations/", json={"email": email})["path"])

    @property
    def headers(self):
        cookies = self.session.cookies.get_dict()
        line = "; ".join(f"{name}={value}" for name, value in cookies.items())
        return {"Cookie": line, "X-CSRFToken": cookies.get("floorsmith_csrf", "")}

    def call(self, method, path, url=None, **options):
        # No connection is kept, since the server may be another by the next call.
        headers = self.headers | {"Connection": "close"}
        return self.session.request(method, f"{url or self.url}/api/{path}", headers=headers, timeout=120, **options)

    def ok(self, method, path, **options):
        response = self.call(method, path, **options)
        assert response.ok, (response.status_code, response.text)
        return response.json() if response.content else None

    def get(self, path):
        return self.ok("GET", path)

    def try_upload(self, data=PICTURE):
        return self.call("POST", "projects/", files={"file": ("plan", data)})

    def upload(self, data=PICTURE):
        return self.ok("POST", "projects/", files={"file": ("plan", data)})["id"]

    def blank(self):
        return self.ok("POST", "projects/blank/")["id"]

    def try_save(self, project, base):
        """A room whose width tells which revision it was meant to be."""
        plan = Plan(floors=[box_floor(width=401 + base)]).model_dump(mode="json")
        return self.call("PUT", f"projects/{project}/plan/", json={"plan": plan, "base": base})

    def saved_number(self, project):
        stored = self.get(f"projects/{project}/plan/")
        number = stored["revision"]["number"]
        assert max(node["x"] for node in stored["plan"]["floors"][0]["nodes"]) == 400 + number
        return number

    def job(self, project):
        return self.get(f"projects/{project}/")["job"]

    def ended(self, project):
        return wait_for(lambda: (job := self.job(project))["state"] in ("done", "failed") and job, 240, pause=0.2)

    def has_one_result(self, project):
        job = self.ended(project)
        assert job["state"] == "done", job
        return [revision["kind"] for revision in self.get(f"projects/{project}/revisions/")] == ["recognised"]

    def retry(self, project):
        self.ok("POST", f"projects/{project}/retry/")

    def socket(self, url=None):
        url = url or self.url
        address = f"ws{url.removeprefix('http')}/ws/projects/"
        options = {"proxy": None, "open_timeout": 120, "ping_interval": None}
        return connect(address, origin=url, additional_headers=self.headers, **options)


def hears(socket, condition):
    """Waits for a project that meets it."""
    while not condition(project := json.loads(socket.recv(120))["project"]):
        pass
    return project

from functools import cached_property
from pathlib import Path

from ml.plan.document import Plan
from webapp.commands.benchmarks import inputs, seeding
from webapp.commands.benchmarks.options import Stack
from webapp.commands.benchmarks.plans import furnished_plan, unseen_plan
from webapp.commands.benchmarks.site import Site

LAYERS = ("rooms", "walls")
ZIPPED = "Zipped"


class Workload:
    """The inputs and projects of one size. Each is made when it is first wanted, before the clock starts."""

    def __init__(self, site: Site, times: int, stack: Stack) -> None:
        self.site, self.times, self.stack = site, times, stack
        (self.client,) = site.clients()
        site.inside(seeding.add_projects, 100 * times)
        self.partial = furnished_plan(3, 1) if times == 1 else furnished_plan(10, 3)

    def plan(self) -> Plan:
        return unseen_plan(self.times)

    def project(self) -> str:
        return self.client.draw(self.plan())

    def file(self, name: str) -> Path:
        content = {
            "picture.jpg": lambda: inputs.picture(self.times),
            "document.pdf": lambda: inputs.document(self.times),
            "plan.geojson": lambda: inputs.geojson(self.plan()),
            "partial.geojson": lambda: inputs.geojson(self.partial),
            "project.floorsmith": lambda: self.client.download(f"projects/{self.recognised}/archive/"),
        }[name]()
        (path := self.site.folder / name).write_bytes(content)
        return path

    @cached_property
    def recognised(self) -> str:
        return self.client.add("document.pdf", inputs.document(self.times))

    @cached_property
    def long_history(self) -> str:
        return self.site.inside(seeding.add_projects, 1, "Edited", 20 * self.times)[0]

    @cached_property
    def zipped(self) -> list[str]:
        return self.site.inside(seeding.add_projects, 5 * self.times, ZIPPED)

    @cached_property
    def reviewed(self) -> list[str]:
        projects = [self.copy() for _ in range(3)]
        for project in projects:
            self.submit(project)
        return projects

    @cached_property
    def credentials(self) -> dict[str, str]:
        return self.site.inside(seeding.add_colleague)

    def binned(self) -> str:
        self.client.send("DELETE", f"projects/{(project := self.project())}/")
        return project

    def copy(self) -> str:
        return str(self.client.send("POST", f"projects/{self.recognised}/duplicate/").json()["id"])

    def submit(self, project: str) -> None:
        self.client.send("PUT", f"projects/{project}/submission/", json={"revision": 1, "layers": LAYERS})

    def withdraw(self, project: str) -> None:
        self.client.send("DELETE", f"projects/{project}/submission/")

"""From the request until the whole answer is in. A job is asked after every 50 ms until it is done."""

from typing import Any

from webapp.commands.benchmarks.client import Client
from webapp.commands.benchmarks.features.workload import ZIPPED, Workload
from webapp.commands.benchmarks.tables import milliseconds


class Api:
    def __init__(self, work: Workload) -> None:
        self.work, self.client = work, work.client

    def add(self, name: str) -> float:
        content = self.work.file(name).read_bytes()
        return milliseconds(lambda: self.client.add(name, content))

    import_file = add

    def region(self) -> float:
        path = f"projects/{self.work.copy()}/"
        taken = self._time(
            "POST", f"{path}recognise/", json={"floor": "f1", "page": 0, "angle": 0, "box": [0, 0, 1, 1]}
        )
        return taken + milliseconds(lambda: self.client.finish(lambda: self.client.get(path)["job"]))

    def complete(self) -> float:
        project = self.client.draw(self.work.partial)
        return milliseconds(lambda: self.client.complete(project, self.work.partial))

    def open(self) -> float:
        return self._time("GET", f"projects/{self.work.project()}/plan/")

    def save(self) -> float:
        plan = self.work.plan().model_dump(mode="json")
        return self._time("PUT", f"projects/{self.work.project()}/plan/", json={"plan": plan, "base": 1})

    def model(self) -> float:
        return self._time("POST", "model/", json={"plan": self.work.plan().model_dump(mode="json")})

    def shared(self) -> float:
        key = self.client.share(self.work.project())
        return self._time("GET", f"shared/{key}/") + self._time("GET", f"shared/{key}/floors/1/")

    def export(self, kind: str) -> float:
        return self._time("GET", f"projects/{self.work.project()}/export/{kind}/")

    def list(self) -> float:
        return self._time("GET", "projects/")

    def search(self) -> float:
        return self._time("GET", "projects/?q=eglise")

    def rename(self) -> float:
        return self._time("PATCH", f"projects/{self.work.project()}/", json={"name": "Renamed"})

    def delete(self) -> float:
        return self._time("DELETE", f"projects/{self.work.project()}/")

    def undelete(self) -> float:
        return self._time("POST", "bin/restore/", json={"ids": [self.work.binned()]})

    def history(self) -> float:
        return self._time("GET", f"projects/{self.work.long_history}/revisions/")

    def duplicate(self) -> float:
        return self._time("POST", f"projects/{self.work.recognised}/duplicate/")

    def merge(self) -> float:
        return self._time("POST", f"projects/{self.work.project()}/merge/", json={"project": self.work.recognised})

    def archive(self) -> float:
        return self._time("GET", f"projects/{self.work.recognised}/archive/")

    def zip(self) -> float:
        _ = self.work.zipped
        return self._time("GET", f"projects/zip/svg/?q={ZIPPED}")

    def submit(self) -> float:
        project = self.work.recognised
        taken = milliseconds(lambda: self.work.submit(project))
        self.work.withdraw(project)
        return taken

    def dataset(self) -> float:
        _ = self.work.reviewed
        taken = self._time("POST", "datasets/export/", json={"has_unchecked": True})
        taken += milliseconds(lambda: self.client.finish(lambda: self.client.get("datasets/export/")["export"]))
        return taken + self._time("GET", "datasets/export/file/")

    def sign_in(self) -> float:
        visitor, credentials = Client(self.client.url, "nobody"), self.work.credentials
        return milliseconds(lambda: visitor.send("POST", "session/", json=credentials))

    def _time(self, method: str, path: str, **options: Any) -> float:
        return milliseconds(lambda: self.client.send(method, path, **options))

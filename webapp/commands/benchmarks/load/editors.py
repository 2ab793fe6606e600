import random
import threading
import time

from requests import RequestException

from ml.plan.document import Label
from webapp.commands.benchmarks.client import Client

PAUSE_SECONDS = (1, 5)


class Editor:
    """One tab. Each edit adds a label of its own, so the final plan shows whether any was lost."""

    def __init__(self, client: Client, project: str, number: int) -> None:
        self.client, self.project, self.number = Client(client.url, client.session), project, number
        self.acknowledged: set[str] = set()
        self.times: list[float] = []
        self.errors: list[str] = []
        self.conflicts = 0

    def run(self, is_over: threading.Event) -> None:
        dice = random.Random(self.number)
        self._open()
        is_over.wait(dice.uniform(0, PAUSE_SECONDS[1]))
        while True:
            try:
                self._edit(f"edit-{self.number}-{len(self.times) + len(self.errors)}")
            except RequestException as error:
                self.errors.append(str(error))
            if is_over.wait(dice.uniform(*PAUSE_SECONDS)):
                return

    def lost_edits(self) -> set[str]:
        self._open()
        return self.acknowledged - {label["id"] for label in self.plan["floors"][0]["labels"]}

    def _open(self) -> None:
        stored = self.client.get(f"projects/{self.project}/plan/")
        self.plan, self.base = stored["plan"], stored["revision"]["number"]

    def _edit(self, name: str) -> None:
        label = Label(id=name, text=name, centre=(200, 200), width=80, depth=20).model_dump(mode="json")
        while True:
            self.plan["floors"][0]["labels"].append(label)
            start = time.perf_counter()
            try:
                self.base = self.client.save(self.project, self.plan, self.base)
                break
            except RequestException as error:
                if error.response is None or error.response.status_code != 409:
                    raise
            self.conflicts += 1
            self._open()
        self.times.append(1000 * (time.perf_counter() - start))
        self.acknowledged.add(name)

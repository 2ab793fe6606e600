"""Open, save and list over HTTP, with all the projects in one account."""

import json
import random
from collections.abc import Callable, Iterator
from functools import partial

from webapp.commands.benchmarks import seeding
from webapp.commands.benchmarks.options import Options
from webapp.commands.benchmarks.plans import unseen_plan
from webapp.commands.benchmarks.site import running_site
from webapp.commands.benchmarks.tables import SPREAD, milliseconds, progress, spread_of, table

Request = tuple[str, str, str]  # method, path and body


def report(options: Options) -> Iterator[str]:
    with running_site(options.stack) as site:
        (client,) = site.clients()
        ids = site.inside(seeding.add_projects, options.count)
        requests = requests_for(ids)
        queries = site.inside(seeding.count_queries, client.session, [make() for make in requests.values()])
        send = partial(client.send, headers={"Content-Type": "application/json"})
        rows: list[list[str | float]] = []
        for (name, make), count in zip(progress(requests.items(), "Requests"), queries, strict=True):
            made = (make() for _ in range(options.repeats))
            times = [milliseconds(partial(send, method, path, data=body)) for method, path, body in made]
            rows.append([name, *spread_of(times), count])
    yield table([f"Milliseconds, {options.count:,} projects", *SPREAD, "Queries"], rows)


def requests_for(ids: list[str]) -> dict[str, Callable[[], Request]]:
    dice, bases = random.Random(0), dict.fromkeys(ids, 0)

    def save() -> Request:
        project = dice.choice(ids)
        bases[project] += 1
        body = {"plan": unseen_plan(1).model_dump(mode="json"), "base": bases[project]}
        return "PUT", f"projects/{project}/plan/", json.dumps(body)

    return {
        "Open a project": lambda: ("GET", f"projects/{dice.choice(ids)}/", ""),
        "Open its plan": lambda: ("GET", f"projects/{dice.choice(ids)}/plan/", ""),
        "Save": save,
        "List the first page": lambda: ("GET", "projects/", ""),
        "List the last, by name": lambda: ("GET", f"projects/?sort=name&offset={max(0, len(ids) - 60)}", ""),
        "Search, finding many": lambda: ("GET", "projects/?q=eglise&sort=changed", ""),
        "Search, finding none": lambda: ("GET", "projects/?q=nowhere", ""),
    }

"""Every feature through each interface that has it, on a usual input and on one ten times the size."""

import statistics
from collections.abc import Iterator
from contextlib import ExitStack
from typing import NamedTuple

from django.core.management import CommandError

from webapp.commands.benchmarks.browser import signed_in_page
from webapp.commands.benchmarks.features.api import Api
from webapp.commands.benchmarks.features.commands import Commands
from webapp.commands.benchmarks.features.pages import Pages
from webapp.commands.benchmarks.features.workload import Workload
from webapp.commands.benchmarks.options import Options
from webapp.commands.benchmarks.site import running_site
from webapp.commands.benchmarks.tables import progress, table
from webapp.exports import FORMATS


class Feature(NamedTuple):
    """An interface has it if it has the method, which returns the milliseconds of one use."""

    name: str
    sizes: str
    method: str
    arguments: tuple[str, ...] = ()


ROOMS, PAGES, PROJECTS = "15 / 150 rooms", "1 / 10 pages", "100 / 1,000 projects"
FEATURES = [
    Feature("Recognise a picture", "1.3 / 13 megapixels", "add", ("picture.jpg",)),
    Feature("Recognise a PDF", PAGES, "add", ("document.pdf",)),
    Feature("Recognise a page again", PAGES, "region"),
    Feature("Import GeoJSON", ROOMS, "import_file", ("plan.geojson",)),
    Feature("Complete", "3 / 30 rooms", "complete"),
    Feature("Open", ROOMS, "open"),
    Feature("Save", ROOMS, "save"),
    Feature("Show in 3D", ROOMS, "model"),
    Feature("Show a share page", ROOMS, "shared"),
    *(Feature(f"Export {kind.upper()}", ROOMS, "export", (kind,)) for kind in FORMATS),
    Feature("List", PROJECTS, "list"),
    Feature("Search", PROJECTS, "search"),
    Feature("Rename", PROJECTS, "rename"),
    Feature("Delete", PROJECTS, "delete"),
    Feature("Restore from the bin", PROJECTS, "undelete"),
    Feature("Show the history", "20 / 200 revisions", "history"),
    Feature("Duplicate", PAGES, "duplicate"),
    Feature("Merge a project", PAGES, "merge"),
    Feature("Export an archive", PAGES, "archive"),
    Feature("Import an archive", PAGES, "import_file", ("project.floorsmith",)),
    Feature("Zip of SVGs", "5 / 50 projects", "zip"),
    Feature("Submit for training", PAGES, "submit"),
    Feature("Export a data set", "3 / 30 pages", "dataset"),
    Feature("Sign in", "", "sign_in"),
    Feature("Back up", PROJECTS, "back_up"),
    Feature("Restore a backup", PROJECTS, "restore"),
]
HEADS = {"commands": "Command line", "api": "API", "browser": "Browser"}


def report(options: Options) -> Iterator[str]:
    features = [feature for feature in FEATURES if options.only.casefold() in feature.name.casefold()]
    if not features:
        raise CommandError(f"No feature has {options.only!r} in its name.")
    usual, tenfold = (_medians(features, times, options) for times in (1, 10))

    def cell(key: tuple[Feature, str]) -> str:
        return f"{usual[key]:,.0f} / {tenfold[key]:,.0f}" if key in usual else ""

    rows = ([feature.name, feature.sizes, *(cell((feature, way)) for way in options.through)] for feature in features)
    yield table(["Milliseconds", "Usual / tenfold", *(HEADS[way] for way in options.through)], rows)


def _medians(features: list[Feature], times: int, options: Options) -> dict[tuple[Feature, str], float]:
    medians = {}
    with running_site(options.stack) as site:
        work = Workload(site, times, options.stack)
        for way in options.through:
            with ExitStack() as stack:
                if way == "browser":
                    interface: object = Pages(work, stack.enter_context(signed_in_page(work.client)))
                else:
                    interface = Api(work) if way == "api" else Commands(work)
                for feature in progress(features, f"{HEADS[way]}, size {times}"):
                    if use := getattr(interface, feature.method, None):
                        medians[feature, way] = statistics.median(
                            use(*feature.arguments) for _ in range(options.repeats)
                        )
    return medians

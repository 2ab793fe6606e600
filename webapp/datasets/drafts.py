"""What a plan would give a data set, before its owner has chosen the layers."""

from dataclasses import dataclass

from PIL import Image

from ml.datasets.labels import floors_on, gaps, sheet_labels
from ml.datasets.layers import LAYERS, Labels, Layer
from ml.plan.document import Plan
from webapp.projects.models import Page, Project


@dataclass(frozen=True)
class Draft:
    page: Page
    labels: Labels
    gaps: dict[Layer, str]


def drafts_of(project: Project, plan: Plan) -> dict[int, Draft]:
    """By page index. Labels are in the pixels of the page's display copy, which has no metadata."""
    drafts = {}
    for page in project.pages.all():
        if floors := floors_on(plan, page.index, page.width, page.height):
            with page.image.open("rb") as file, Image.open(file, formats=["JPEG"]) as image:
                drafts[page.index] = Draft(page, sheet_labels(floors, *image.size), gaps(floors))
    return drafts


def common_gaps(drafts: list[Draft]) -> dict[Layer, str]:
    """The layers that are complete on none of the pages."""
    return {layer: drafts[0].gaps[layer] for layer in LAYERS if drafts and all(layer in d.gaps for d in drafts)}

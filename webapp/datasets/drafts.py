"""What a plan would give a data set, before its owner has chosen the layers."""

from dataclasses import dataclass

from PIL import Image

from ml.datasets.labels import floors_by_page, gaps, sheet_labels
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
    floors = floors_by_page(plan)
    drafts = {}
    for page in project.pages.filter(index__in=floors):
        with page.image.open("rb") as file, Image.open(file, formats=["JPEG"]) as image:
            labels = sheet_labels(floors[page.index], *image.size)
        drafts[page.index] = Draft(page, labels, gaps(floors[page.index]))
    return drafts


def common_gaps(drafts: list[Draft]) -> dict[Layer, str]:
    """The layers that are complete on none of the pages."""
    return {layer: drafts[0].gaps[layer] for layer in LAYERS if drafts and all(layer in d.gaps for d in drafts)}

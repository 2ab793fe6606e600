"""Projects that have been recognised, corrected and submitted."""

import json

import numpy as np
from django.core.management import call_command
from PIL import Image

from ml.plan.document import Plan, Source
from tests.plans import house
from webapp.projects.bin import delete_for_good
from webapp.projects.models import Project
from webapp.projects.revisions import offer_plan, save_plan
from webapp.projects.services import store_page

STRUCTURE = ["rooms", "walls", "openings"]
SIZE = (640, 520)


def picture(seed=0, size=SIZE):
    """Blots that no other seed has."""
    blots = np.random.default_rng(seed).choice([0, 255], (12, 15), p=[0.3, 0.7]).astype(np.uint8)
    return Image.fromarray(blots).resize(size, Image.Resampling.NEAREST).convert("RGB")


def seen_house(scale_source="manual", size=SIZE, page=0):
    """The house as recognition would give it: nothing is inferred, and at the usual size a pixel is 2 cm."""
    floor, zoom = house(scale_source), size[0] / SIZE[0]
    floor.id = f"f{page + 1}"
    floor.source = Source(page=page, width=size[0], height=size[1], transform=np.array([0.5, 0, 0, 0.5, 70, 50]) * zoom)
    for element in (*floor.walls, *floor.openings, *floor.rooms, *floor.symbols, *floor.labels, *floor.dimensions):
        element.origin = "recognised"
    return floor


def recognised_project(owner, *floors, images=None, version="abc123"):
    images = images or [picture(Project.objects.count())]
    project = Project.objects.create(owner=owner, name="12 Secret Lane", page_count=len(images))
    for index, image in enumerate(images):
        store_page(project, index, image)
    offer_plan(project, Plan(floors=list(floors) or [seen_house()]), "recognised", version)
    return project


def correct(project, *floors):
    save_plan(project, Plan(floors=list(floors)), base=project.revision.number, kind="edited", token="")


def delete_project(project):
    delete_for_good(Project.objects.filter(pk=project.pk))


def submit(client, project, layers=(*STRUCTURE, "scale")):
    body = {"revision": project.revision.number, "layers": list(layers)}
    return client.put(f"/api/projects/{project.pk}/submission/", body)


def offered_project(client, owner, *floors, layers=(*STRUCTURE, "scale"), **options):
    project = recognised_project(owner, *floors, **options)
    assert submit(client, project, layers).status_code == 200
    return project


def exported(folder, *options):
    """Each image's entry in the manifest, with its `labels`."""
    call_command("export_dataset", "--out", folder, *options)
    entries = json.loads((folder / "manifest.json").read_text())["images"]
    return [
        entry | {"labels": json.loads((folder / f"{entry['split']}/images/{entry['name']}.geojson").read_text())}
        for entry in entries
    ]


def kinds(labels):
    return {feature["properties"]["kind"] for feature in labels["features"]}

from contextlib import suppress
from functools import partial
from pathlib import PurePath

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Max
from PIL import Image

from ml.plan.areas import net_area
from ml.plan.document import Plan
from ml.plan.geometry import FloorGeometry
from ml.recognition.pages import inspect_file
from webapp.accounts.models import User
from webapp.jobs.services import Superseded, start_job
from webapp.projects.display import DISPLAY_SIDE, THUMBNAIL_SIDE, jpeg_copy
from webapp.projects.models import NAME_LENGTH, Project, Revision
from webapp.projects.sample import SAMPLE_PLAN


def create_project(*, owner: User, filename: str, data: bytes) -> Project:
    """Raises InputError for a file that cannot be read, and then stores nothing."""
    name = " ".join(PurePath(filename).stem.replace("_", " ").split())[:NAME_LENGTH] or "Untitled plan"
    project = Project(owner=owner, name=name, page_count=inspect_file(data).pages)
    try:
        project.source.save("source", ContentFile(data), save=False)
        with transaction.atomic():
            project.save()
            start_job(project)
    except Exception:
        _delete_files(str(project.id))
        raise
    return project


def create_sample_project(*, owner: User) -> Project:
    return create_project(owner=owner, filename="Sample plan.png", data=SAMPLE_PLAN.read_bytes())


def rename_project(project: Project, name: str) -> None:
    project.name = name
    project.save(update_fields=["name", "updated_at"])


@transaction.atomic
def delete_project(project: Project) -> None:
    transaction.on_commit(partial(_delete_files, str(project.id)))
    project.delete()


def store_page(project: Project, index: int, image: Image.Image) -> None:
    if project.pages.filter(index=index).exists():
        return
    copies = jpeg_copy(image, DISPLAY_SIDE), jpeg_copy(image, THUMBNAIL_SIDE)
    # The lock keeps a deletion from passing between the check and the files.
    with transaction.atomic():
        if not Project.objects.select_for_update().filter(pk=project.pk).exists():
            raise Superseded
        page, is_new = project.pages.get_or_create(index=index, width=image.width, height=image.height)
        if is_new:
            page.image.save(f"page-{index}.jpg", ContentFile(copies[0]), save=False)
            page.thumbnail.save(f"thumbnail-{index}.jpg", ContentFile(copies[1]))


def _summary(plan: Plan) -> dict[str, float]:
    geometries = [FloorGeometry(floor) for floor in plan.floors]
    return {
        "floor_count": len(plan.floors),
        "room_count": sum(len(geometry.rooms) for geometry in geometries),
        "square_metres": sum(net_area(geometry) for geometry in geometries),
        "is_scale_estimated": any(floor.scale.source == "estimated" for floor in plan.floors),
    }


@transaction.atomic
def add_revision(project: Project, plan: Plan) -> None:
    Project.objects.select_for_update().get(pk=project.pk)
    last = project.revisions.aggregate(last=Max("number", default=0))["last"]
    project.revision = Revision.objects.create(
        project=project, number=last + 1, document=plan.model_dump(mode="json"), **_summary(plan)
    )
    project.save(update_fields=["revision", "updated_at"])


def _delete_files(folder: str) -> None:
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(folder)[1]:
            default_storage.delete(f"{folder}/{name}")
        default_storage.delete(folder)

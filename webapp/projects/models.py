import uuid
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.utils import timezone

from ml.plan.document import Plan
from webapp.projects.words import SORT_KEY_LENGTH

if TYPE_CHECKING:
    from webapp.jobs.models import Job

NAME_LENGTH = 200


def page_path(page: Page, filename: str) -> str:
    return f"{page.project_id}/{filename}"


class Project(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # A cascade would leave the project's files behind.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="projects")
    name = models.CharField(max_length=NAME_LENGTH)
    address = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="As exports print it; else the name.")
    sort_key = models.CharField(max_length=SORT_KEY_LENGTH)
    search_text = models.TextField()
    batch = models.UUIDField(null=True, db_index=True, help_text="The uploader's label for files that came together.")
    share_key = models.CharField(max_length=43, null=True, unique=True, help_text="The secret of its share link.")
    page_count = models.PositiveSmallIntegerField(default=0, help_text="Of all its files, read or not.")
    file_bytes = models.PositiveBigIntegerField(default=0, help_text="Of its folder, for its owner's quota.")
    plan_bytes = models.PositiveBigIntegerField(default=0, help_text="Of its revisions, likewise.")
    revision = models.OneToOneField("Revision", null=True, on_delete=models.SET_NULL, related_name="+")
    # Floors that came when there was already a plan. Only the user puts them into it.
    offer = models.OneToOneField("Revision", null=True, on_delete=models.SET_NULL, related_name="+")
    job: models.OneToOneField[Job | None] = models.OneToOneField(
        "jobs.Job", null=True, on_delete=models.SET_NULL, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
    binned_at = models.DateTimeField(null=True, help_text="When it was moved to the bin.")

    class Meta:
        indexes = [
            *(
                models.Index(fields=("owner", key, "id"), name=f"projects_by_{key}", condition=models.Q(binned_at=None))
                for key in ("created_at", "updated_at", "sort_key")
            ),
            models.Index(fields=("owner", "binned_at", "id"), name="bin", condition=models.Q(binned_at__isnull=False)),
        ]


class Page(models.Model):
    """A page of an uploaded file. The size is the original's; `image` is a copy that browsers can show."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="pages")
    index = models.PositiveSmallIntegerField()
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    image = models.FileField(upload_to=page_path)
    thumbnail = models.FileField(upload_to=page_path)

    class Meta:
        ordering = ("index",)
        constraints = (models.UniqueConstraint(fields=("project", "index"), name="one_page_per_index"),)


class Revision(models.Model):
    """A version of the plan document, never changed once written."""

    class Kind(models.TextChoices):
        RECOGNISED = "recognised"
        IMPORTED = "imported"
        TIDIED = "tidied"
        MERGED = "merged"
        EDITED = "edited"
        RESTORED = "restored"
        REPLACED = "replaced"

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    token = models.CharField(max_length=64, blank=True, help_text="What its writer chose to know it by.")
    model_version = models.CharField(max_length=64, blank=True, help_text="Of the weights that recognised it.")
    # Derived from the document, so that a list of projects need not read any.
    floor_count = models.PositiveSmallIntegerField()
    room_count = models.PositiveIntegerField()
    inferred_room_count = models.PositiveIntegerField(default=0)
    square_metres = models.FloatField()
    is_scale_estimated = models.BooleanField()
    size = models.PositiveIntegerField(default=0, help_text="Of the document, in bytes.")
    created_at = models.DateTimeField(default=timezone.now)
    document = models.JSONField()  # last, since SQLite reads past it to reach any later column

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "number"), name="one_revision_per_number"),)

    @property
    def plan(self) -> Plan:
        return Plan.model_validate(self.document)


class Discarded(models.Model):
    """A stored file or folder that belongs to nothing any more, and has not been erased yet."""

    path = models.CharField(max_length=200, help_text="A folder's ends in a slash.")
    due_at = models.DateTimeField(db_index=True)

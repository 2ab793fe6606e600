from django.conf import settings
from django.db import models
from django.utils import timezone

from ml.recognition.stages import STAGES


def source_path(job: Job, filename: str) -> str:
    return f"{job.project_id}/{filename}"


class Worker(models.Model):
    """A process that has loaded its models and takes jobs."""

    host = models.CharField(max_length=255)
    pid = models.PositiveIntegerField(default=0)
    crew = models.CharField(max_length=32, blank=True, help_text="Shared by the processes that one command started.")
    device = models.CharField(max_length=255, blank=True, help_text="Where its models run; blank if it has none.")
    model_version = models.CharField(max_length=64, blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    kinds = models.JSONField(help_text="The kinds of job that it takes.")
    seen_at = models.DateTimeField()


class KeyMark(models.Model):
    """One row, with a digest of the secret key, by which a web process learns that its own key is another."""

    digest = models.CharField(max_length=64)


class Job(models.Model):
    """One piece of work for a worker. This row is the truth; messages only say where to look."""

    class Kind(models.TextChoices):
        """Each has a Celery queue of the same name."""

        RECOGNITION = "recognition"
        COMPLETION = "completion"
        EXPORT = "export"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    ACTIVE = (State.QUEUED, State.RUNNING)

    kind = models.CharField(max_length=20, choices=Kind)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="jobs")
    project = models.ForeignKey("projects.Project", null=True, on_delete=models.CASCADE, related_name="jobs")
    request = models.JSONField(null=True)
    result = models.JSONField(null=True)
    model_version = models.CharField(max_length=64, blank=True, help_text="Of the weights that gave the result.")
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    error = models.TextField(blank=True, help_text="Why the job failed, in words for the user.")
    is_cancelled = models.BooleanField(default=False, help_text="Whether it failed because the user stopped it.")
    attempt = models.PositiveSmallIntegerField(default=0)
    worker = models.ForeignKey(Worker, null=True, on_delete=models.SET_NULL, related_name="jobs")
    created_at = models.DateTimeField(auto_now_add=True)
    queued_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    updated_at = models.DateTimeField(auto_now=True)

    # For recognitions only.
    source = models.FileField(upload_to=source_path, help_text="The file to read; none for a region.")
    is_import = models.BooleanField(default=False, help_text="Whether the file is a project archive, to unpack.")
    region = models.JSONField(null=True)
    first_page = models.PositiveSmallIntegerField(default=0, help_text="Where its pages begin among the project's.")
    page_count = models.PositiveSmallIntegerField(default=1)
    stage = models.CharField(max_length=20, choices=[(stage, stage) for stage in STAGES], default=STAGES[0])
    page = models.PositiveSmallIntegerField(default=0, help_text="The page being worked on, from 0.")
    stage_seconds = models.JSONField(default=dict, help_text="By stage, over all pages of the latest attempt.")
    skipped_pages = models.JSONField(default=list)

    class Meta:
        indexes = (models.Index(fields=("state", "kind")), models.Index(fields=("owner", "kind", "started_at")))

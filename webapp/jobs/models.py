from django.db import models

from ml.recognition.stages import STAGES


def source_path(job: "Job", filename: str) -> str:
    return f"{job.project_id}/{filename}"


class Worker(models.Model):
    """A process that has loaded the model and takes jobs."""

    host = models.CharField(max_length=255)
    seen_at = models.DateTimeField()


class Job(models.Model):
    """One request to recognise a file, or a part of a page. This row is the truth; messages only say where to look."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    ACTIVE = (State.QUEUED, State.RUNNING)

    project = models.ForeignKey("projects.Project", on_delete=models.CASCADE, related_name="jobs")
    source = models.FileField(upload_to=source_path, help_text="The file to read; none for a region.")
    region = models.JSONField(null=True)
    first_page = models.PositiveSmallIntegerField(default=0, help_text="Where its pages begin among the project's.")
    page_count = models.PositiveSmallIntegerField(default=1)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    stage = models.CharField(max_length=20, choices=[(stage, stage) for stage in STAGES], default=STAGES[0])
    page = models.PositiveSmallIntegerField(default=0, help_text="The page being worked on, from 0.")
    progress = models.FloatField(default=0, help_text="From 0 to 1, over all pages.")
    error = models.TextField(blank=True, help_text="Why the job failed, in words for the user.")
    skipped_pages = models.JSONField(default=list)
    attempt = models.PositiveSmallIntegerField(default=0)
    worker = models.ForeignKey(Worker, null=True, on_delete=models.SET_NULL, related_name="jobs")
    created_at = models.DateTimeField(auto_now_add=True)
    queued_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

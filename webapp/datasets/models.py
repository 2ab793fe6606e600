from django.conf import settings
from django.db import models

from ml.datasets.fingerprints import SPLITS


class Export(models.Model):
    """The data set that the admin page offers for download. There is at most one."""

    job = models.OneToOneField("jobs.Job", on_delete=models.CASCADE, related_name="+")
    has_unchecked = models.BooleanField(help_text="Whether it takes plans that have not passed a second check.")
    plan_count = models.PositiveIntegerField(default=0)
    file = models.FileField(upload_to="datasets")
    size = models.PositiveBigIntegerField(default=0, help_text="In bytes.")


class Submission(models.Model):
    """An owner's offer of one revision of a plan for training."""

    class State(models.TextChoices):
        WAITING = "waiting"
        CHECKING = "checking"
        ACCEPTED = "accepted"
        RETURNED = "returned"

    project = models.OneToOneField("projects.Project", on_delete=models.CASCADE, related_name="submission")
    revision = models.PositiveIntegerField(help_text="Its number.")
    layers = models.JSONField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    note = models.TextField(blank=True, help_text="Why it was returned.")
    export = models.ForeignKey(Export, null=True, on_delete=models.SET_NULL, related_name="submissions")
    submitted_at = models.DateTimeField()


class Sheet(models.Model):
    """A submitted page. Its labels are a copy, so that neither later edits nor the thinning of history touch them."""

    submission = models.ForeignKey(Submission, on_delete=models.CASCADE, related_name="sheets")
    page = models.OneToOneField("projects.Page", on_delete=models.CASCADE, related_name="+")
    name = models.CharField(max_length=16, help_text="Of its files in a data set.")
    split = models.CharField(max_length=10, blank=True, help_text="None if it is like pictures of two splits.")
    model_version = models.CharField(max_length=64, blank=True)
    figures = models.JSONField()
    labels = models.JSONField()
    machine = models.JSONField(null=True, help_text="What recognition found, before the corrections.")

    class Meta:
        ordering = ("pk",)


class SeenPicture(models.Model):
    """Outlives its submission, so that a picture that comes back gets the split that it had."""

    fingerprint = models.BinaryField()
    split = models.CharField(max_length=10, choices=[(split, split) for split in SPLITS])


class Batch(models.Model):
    """One owner's plans, which pass or go back together."""

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        RETURNED = "returned"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    size = models.PositiveIntegerField()
    sample_size = models.PositiveIntegerField()
    most_wrong = models.FloatField(help_text="The share of the sample that may be wrong.")
    created_at = models.DateTimeField(auto_now_add=True)


class Inspection(models.Model):
    """A plan's place in its batch's random order. A verdict still counts after the plan is withdrawn."""

    class Verdict(models.TextChoices):
        RIGHT = "right"
        WRONG = "wrong"

    batch = models.ForeignKey(Batch, on_delete=models.CASCADE, related_name="inspections")
    submission = models.OneToOneField(Submission, null=True, on_delete=models.SET_NULL, related_name="inspection")
    rank = models.PositiveIntegerField()
    verdict = models.CharField(max_length=10, choices=Verdict, blank=True)
    note = models.TextField(blank=True)
    inspector = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")

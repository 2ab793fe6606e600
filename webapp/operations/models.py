from django.db import models


class Tally(models.Model):
    """A running total for the metrics. Here, every process adds to the same one, and it outlives the jobs it counts."""

    class Measure(models.TextChoices):
        OUTCOME = "outcome"
        WAIT = "wait"
        RUN = "run"
        STAGE = "stage"

    measure = models.CharField(max_length=10, choices=Measure)
    queue = models.CharField(max_length=20)
    label = models.CharField(max_length=20, blank=True, help_text="Which outcome or stage.")
    bucket = models.PositiveSmallIntegerField(help_text="Of a time: how many of the histograms' bounds it exceeds.")
    count = models.PositiveBigIntegerField()
    seconds = models.FloatField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("measure", "queue", "label", "bucket"), name="one_tally_each"),)

"""Rows here also go when a project or an account is deleted, and only a signal hears of such a cascade."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from webapp.datasets.exporting import erase_file
from webapp.datasets.models import Export, Submission


@receiver(pre_delete, sender=Submission)
def erase_export_that_holds(instance: Submission, **_: Any) -> None:
    for export in Export.objects.filter(submissions=instance):
        erase_file(export)


@receiver(pre_delete, sender=Export)
def erase_own_file(instance: Export, **_: Any) -> None:
    erase_file(instance)

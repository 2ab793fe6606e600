"""The second stage of Lv et al. (2021): someone else inspects a random sample of a batch."""

import math
import random

from django.conf import settings
from django.db import transaction
from rest_framework.exceptions import PermissionDenied

from webapp.accounts.models import User
from webapp.datasets.models import Batch, Inspection, Submission
from webapp.datasets.selectors import is_over_limit, offered, sample_of
from webapp.errors import Conflict

LARGEST_BATCH = 100


@transaction.atomic
def start_batch(owner: User, inspector: User) -> Batch:
    """Of the owner's plans that have waited longest."""
    refuse_own(owner.pk, inspector)
    waiting = offered().filter(project__owner=owner, state=Submission.State.WAITING).order_by("submitted_at")
    members = list(waiting.select_for_update(of=["self"]).values_list("pk", flat=True)[:LARGEST_BATCH])
    if not members:
        raise Conflict("This account has no plans that wait for a check.")
    wanted = math.ceil(round(settings.REVIEW_SAMPLE * len(members), 6))
    batch = Batch.objects.create(
        owner=owner,
        size=len(members),
        sample_size=min(max(wanted, 1), len(members)),
        most_wrong=settings.REVIEW_MOST_WRONG,
    )
    random.SystemRandom().shuffle(members)
    Inspection.objects.bulk_create(Inspection(batch=batch, submission_id=pk, rank=n) for n, pk in enumerate(members))
    Submission.objects.filter(pk__in=members).update(state=Submission.State.CHECKING)
    return batch


@transaction.atomic
def judge(inspection: Inspection, inspector: User, *, verdict: str, note: str) -> None:
    """A verdict can be changed until the batch is concluded."""
    batch = _open(inspection.batch, inspector)
    if inspection not in sample_of(batch):
        raise Conflict("This plan is not in the batch's sample.")
    inspection.verdict, inspection.note, inspection.inspector = verdict, note, inspector
    inspection.save(update_fields=["verdict", "note", "inspector"])


@transaction.atomic
def conclude(batch: Batch, inspector: User) -> None:
    batch = _open(batch, inspector)
    sample = sample_of(batch)
    is_returned = is_over_limit(batch, sample)
    if not is_returned and not all(inspection.verdict for inspection in sample):
        raise Conflict("Some plans of the sample have no verdict yet.")
    members = Submission.objects.filter(inspection__batch=batch)
    list(members.select_for_update(of=["self"]))  # so that a plan submitted again meanwhile does not pass unseen
    # What was in the bin could not be drawn for the sample, so the result says nothing about it.
    unseen = list(members.exclude(pk__in=offered()).filter(inspection__verdict="").values_list("pk", flat=True))
    Submission.objects.filter(pk__in=unseen).update(state=Submission.State.WAITING)
    batch.inspections.filter(submission__in=unseen).update(submission=None)
    wrong = [inspection for inspection in sample if inspection.verdict == Inspection.Verdict.WRONG]
    if is_returned:
        note = f"Its batch went back, with mistakes in {len(wrong)} of the {len(sample)} plans drawn for inspection."
        members.update(state=Submission.State.RETURNED, note=note)
    else:
        members.update(state=Submission.State.ACCEPTED)
    for inspection in wrong:
        note = inspection.note or "The inspector found a mistake in this plan."
        Submission.objects.filter(inspection=inspection).update(state=Submission.State.RETURNED, note=note)
    batch.state = Batch.State.RETURNED if is_returned else Batch.State.ACCEPTED
    batch.save(update_fields=["state"])


def refuse_own(owner_id: int, inspector: User) -> None:
    if owner_id == inspector.pk:
        raise PermissionDenied("Another admin must check your own plans.")


def _open(batch: Batch, inspector: User) -> Batch:
    refuse_own(batch.owner_id, inspector)
    batch = Batch.objects.select_for_update().get(pk=batch.pk)
    if batch.state != Batch.State.OPEN:
        raise Conflict("This check has been concluded.")
    return batch

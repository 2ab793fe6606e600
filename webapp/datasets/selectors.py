"""A project in the bin is in no data set, check or statistic until it is restored."""

from django.db.models import Count, F, Q, QuerySet

from ml.datasets.figures import SheetFigures, Statistics, summarise
from webapp.accounts.models import User
from webapp.datasets.models import Batch, Export, Inspection, Sheet, Submission

RECENT_BATCHES = 20


def offered() -> QuerySet[Submission]:
    return Submission.objects.filter(project__binned_at=None)


def offered_sheets() -> QuerySet[Sheet]:
    return Sheet.objects.filter(submission__in=offered())


def submissions_of(user: User) -> QuerySet[Submission]:
    return offered().filter(project__owner=user).annotate(current_revision=F("project__revision__number"))


def exportable(*, has_unchecked: bool) -> QuerySet[Submission]:
    if not has_unchecked:
        return offered().filter(state=Submission.State.ACCEPTED)
    return offered().exclude(state=Submission.State.RETURNED).exclude(inspection__verdict=Inspection.Verdict.WRONG)


def owners_waiting() -> QuerySet[User]:
    is_waiting = Q(projects__submission__state=Submission.State.WAITING, projects__binned_at=None)
    return User.objects.filter(is_waiting).annotate(plans=Count("projects")).order_by("email")


def batches() -> QuerySet[Batch]:
    verdicts = {name: Count("inspections", filter=Q(inspections__verdict=name)) for name in Inspection.Verdict.values}
    return Batch.objects.select_related("owner").annotate(**verdicts).order_by("-pk")


def recent_batches() -> list[Batch]:
    """Every open one, then the last that ended."""
    return [*batches().filter(state=Batch.State.OPEN), *batches().exclude(state=Batch.State.OPEN)[:RECENT_BATCHES]]


def sample_of(batch: Batch) -> list[Inspection]:
    """When a plan leaves before its verdict, the next in the batch's order takes its place."""
    judged = list(batch.inspections.exclude(verdict=""))
    missing = batch.sample_size - len(judged) if batch.state == Batch.State.OPEN else 0
    others = batch.inspections.filter(verdict="", submission__in=offered()).order_by("rank")[:missing]
    return sorted([*judged, *others], key=lambda inspection: inspection.rank)


def is_over_limit(batch: Batch, sample: list[Inspection]) -> bool:
    wrong = sum(inspection.verdict == Inspection.Verdict.WRONG for inspection in sample)
    return wrong / max(len(sample), 1) > batch.most_wrong


def latest_export() -> Export | None:
    return Export.objects.select_related("job").order_by("pk").last()


def is_downloadable(export: Export) -> bool:
    """Not once any of its plans has been withdrawn, binned or deleted."""
    return bool(export.file) and offered().filter(export=export).count() == export.plan_count


def statistics() -> Statistics:
    sheets = Sheet.objects.filter(submission__in=exportable(has_unchecked=True))
    rows = sheets.values_list("split", "model_version", "figures").iterator()
    return summarise((split, version, SheetFigures(**figures)) for split, version, figures in rows)

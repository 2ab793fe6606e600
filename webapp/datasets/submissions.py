"""The first stage: an owner offers a plan that they have checked, or takes it back."""

import hashlib
import io
from collections.abc import Collection

from django.db import transaction
from django.utils import timezone
from PIL import Image
from rest_framework.exceptions import ValidationError

from ml.datasets.corrections import tally_corrections
from ml.datasets.figures import measure
from ml.datasets.fingerprints import LEAST_LIKENESS, Fingerprint
from ml.datasets.layers import LAYERS, Labels, Layer, only
from webapp.datasets.drafts import Draft, common_gaps, drafts_of
from webapp.datasets.models import Inspection, SeenPicture, Sheet, Submission
from webapp.errors import Conflict
from webapp.projects.models import Page, Project, Revision
from webapp.projects.selectors import whole_revision
from webapp.projects.storage import content_of

Result = tuple[str, Labels]  # a model's version, and what it found


def submit(project: Project, *, revision: int, layers: Collection[Layer]) -> None:
    """Replaces the project's earlier submission, and waits for a check anew."""
    current = project.revision and whole_revision(project.pk)
    if current is None or current.number != revision:
        raise Conflict("This plan has changed since you looked at it. Check it again, then submit it.")
    drafts = list(drafts_of(project, current.plan).values())
    if not drafts:
        raise Conflict("Only a plan that is drawn over an uploaded picture can be used for training.")
    for layer, reason in common_gaps(drafts).items():
        if layer in layers:
            raise ValidationError({"layers": [f"The {layer} cannot count as checked. {reason}"]})
    drafts = [draft for draft in drafts if set(layers) - {"scale", *draft.gaps}]
    if not drafts:
        raise ValidationError({"layers": ["Choose at least one layer besides the scale."]})
    results = _machine_results(project)
    sheets = [_sheet(draft, layers, results.get(draft.page.index, [])) for draft in drafts]
    fingerprints = [_fingerprint(draft.page) for draft in drafts]
    fields = {
        "revision": revision,
        "layers": [layer for layer in LAYERS if layer in layers],
        "state": Submission.State.WAITING,
        "note": "",
        "submitted_at": timezone.now(),
    }
    with transaction.atomic():
        submission, _ = Submission.objects.update_or_create(project=project, defaults=fields)
        Inspection.objects.filter(submission=submission).update(submission=None)
        submission.sheets.all().delete()
        for sheet, fingerprint in zip(sheets, fingerprints, strict=True):
            sheet.submission, sheet.split = submission, _choose_split(fingerprint)
        Sheet.objects.bulk_create(sheets)


def withdraw(project: Project) -> None:
    Submission.objects.filter(project=project).delete()


def _machine_results(project: Project) -> dict[int, list[Result]]:
    results: dict[int, list[Result]] = {}
    for revision in project.revisions.filter(kind=Revision.Kind.RECOGNISED).order_by("number").iterator(10):
        for index, draft in drafts_of(project, revision.plan).items():
            results.setdefault(index, []).append((revision.model_version, draft.labels))
    return results


def _sheet(draft: Draft, layers: Collection[Layer], results: list[Result]) -> Sheet:
    page, checked = draft.page, set(layers) - draft.gaps.keys()
    labels = only(draft.labels, checked)

    def kept(result: Result) -> int:
        return sum(tally.kept for tally in tally_corrections(result[1], labels).values())

    # A page may have been recognised several times. The owner went on from the result that most is left of.
    version, machine = max(results, key=kept) if results else ("", None)
    return Sheet(
        page=page,
        name=hashlib.sha256(f"{page.project_id}/{page.index}".encode()).hexdigest()[:16],
        model_version=version,
        figures=measure(draft.labels, labels, machine, max(page.width, page.height)).model_dump(mode="json"),
        labels=labels,
        machine=machine and only(machine, checked),
    )


def _fingerprint(page: Page) -> Fingerprint:
    with Image.open(io.BytesIO(content_of(page.thumbnail)), formats=["JPEG"]) as image:
        return Fingerprint(image)


def _choose_split(fingerprint: Fingerprint) -> str:
    """That of the picture's copies. If they are in two splits it gets none, since either would part it from one."""
    # The first row is the lock, so that two copies that arrive together see each other.
    SeenPicture.objects.select_for_update().first()
    seen = [(bytes(stored), split) for stored, split in SeenPicture.objects.values_list("fingerprint", "split")]
    likeness = fingerprint.likeness([stored for stored, _ in seen])
    splits = {split for (_, split), score in zip(seen, likeness, strict=True) if score >= LEAST_LIKENESS}
    if len(splits) > 1:
        return ""
    split = splits.pop() if splits else fingerprint.first_split()
    if (bytes(fingerprint), split) not in seen:
        SeenPicture.objects.create(fingerprint=bytes(fingerprint), split=split)
    return split

"""What pages ask for again and again. A revision never changes, so what is made from it can be kept."""

import hashlib
from collections.abc import Callable
from typing import TypeVar, cast

from django.core.cache import caches

from ml.plan.document import Plan
from webapp import exports
from webapp.exports.options import Options
from webapp.projects.display import THUMBNAIL_SIDE
from webapp.projects.models import Revision

THUMBNAIL = Options(floor=1, bare=True, labels=False, emphasis=2.5, pixels=THUMBNAIL_SIDE)

Made = TypeVar("Made")


def made_from(revision: Revision, name: str, make: Callable[[Plan], Made]) -> Made:
    key = hashlib.sha256(f"{revision.project_id} {revision.number} {name}".encode()).hexdigest()
    return cast(Made, caches["drawings"].get_or_set(key, lambda: make(revision.plan)))


def drawing(revision: Revision, kind: str, options: Options) -> exports.Download:
    return made_from(revision, f"{kind} {options}", lambda plan: exports.download(plan, kind, "plan", options))

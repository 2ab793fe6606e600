"""What pages ask for again and again. A revision never changes, so what is made from it can be kept."""

import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import cast

from ml.plan.document import Plan
from webapp import exports
from webapp.exports.options import Options
from webapp.projects.display import THUMBNAIL_SIDE
from webapp.projects.models import Revision
from webapp.projects.sample.room import one_room
from webapp.projects.selectors import whole_revision

THUMBNAIL = Options(floor=1, bare=True, labels=False, emphasis=2.5, pixels=THUMBNAIL_SIDE)
MOST_BYTES = 100 * 2**20


class Shelf:
    """Holds so many bytes, and drops what was used longest ago. Django's caches count entries, whatever their size."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes, self.size = most_bytes, 0
        self._items: OrderedDict[str, bytes] = OrderedDict()
        self._lock = threading.Lock()

    def get_or_make[Made](self, key: str, make: Callable[[], Made]) -> Made:
        with self._lock:
            if stored := self._items.get(key):
                self._items.move_to_end(key)
                return cast(Made, pickle.loads(stored))
        stored = pickle.dumps(made := make())
        with self._lock:
            if key not in self._items:
                self._items[key] = stored
                self.size += len(key) + len(stored)
            while self.size > self.most_bytes:
                self.size -= sum(map(len, self._items.popitem(last=False)))
        return made


_shelf = Shelf(MOST_BYTES)


def made_from[Made](revision: Revision, name: str, make: Callable[[Plan], Made]) -> Made:
    """Of the project's current revision, which by now may be a later one."""
    key = f"{revision.project_id} {revision.number} {name}"
    return _shelf.get_or_make(key, lambda: make(whole_revision(revision.project_id).plan))


def drawing(revision: Revision, kind: str, options: Options) -> exports.Download:
    return made_from(revision, f"{kind} {options}", lambda plan: exports.download(plan, kind, "plan", options))


def warm_up() -> None:
    """Loads each format's libraries and fonts, which would make its first export several times slower."""
    for kind in exports.FORMATS:
        exports.download(Plan(floors=[one_room()]), kind, "plan", Options(pixels=THUMBNAIL_SIDE))

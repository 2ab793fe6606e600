"""Kombu's filesystem broker, with writes made atomic."""

import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: dict[str, Any], **kwargs: Any) -> None:  # type: ignore[override]
        # Kombu writes in place and reads without a lock, so a worker can take a half-written message and crash.
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.{queue}.draft")
        try:
            draft.write_text(dumps(payload))
            draft.rename(draft.with_suffix(".msg"))
        finally:
            draft.unlink(missing_ok=True)  # what a full disk has left


class Transport(filesystem.Transport):
    Channel = Channel

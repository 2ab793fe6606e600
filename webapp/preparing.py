"""Gets the data folder, the database and the storage ready, while any number of other processes do the same."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils.crypto import salted_hmac

from webapp.jobs.models import KeyMark
from webapp.outages import outage_of

LOCK_ID = int.from_bytes(b"floorsm")
OTHER_KEY = (
    "This database is used with another secret key, so sign-ins and links would work on some web processes only. "
    "Set FLOORSMITH_SECRET_KEY to the same value for all of them; a generated key is in `secret-key` in the first "
    "one's data folder. To change the key, which signs everyone out, run `floorsmith prepare --new-key` with the new."
)


def prepare(*, is_key_new: bool = False) -> None:
    """Raises CommandError with what to put right."""
    prepare_data_folder()
    storage: Any = default_storage
    try:
        with _one_at_a_time():
            _keep_secret_key()
            call_command("migrate", interactive=False, verbosity=0)
            storage.prepare()
            if connection.vendor == "postgresql":
                _check_secret_key(is_key_new)
    except Exception as error:
        if outage_of(error):
            raise CommandError(f"Cannot use the database or the file storage: {error}") from None
        raise
    finally:
        connection.close()


def prepare_data_folder() -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        settings.BROKER_DIR.mkdir(exist_ok=True)
    except OSError as error:
        raise CommandError(f"Cannot write in {settings.DATA_DIR}: {error.strerror}.") from None


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    with (settings.DATA_DIR / "lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if connection.vendor != "postgresql":
            yield
            return
        # Not from the pool, which would hide why it cannot connect, and would keep the lock with the connection.
        with connection.wrap_database_errors:
            own = connection.Database.connect(**connection.get_connection_params(), autocommit=True)  # type: ignore[attr-defined]
        with own:
            own.execute("SELECT pg_advisory_lock(%s)", [LOCK_ID])
            yield


def _keep_secret_key() -> None:
    """Saves a newly generated key, unless another process has saved one since the settings were read."""
    if settings.IS_SECRET_KEY_NEW:
        settings.SECRET_KEY_FILE.touch(mode=0o600)
        if saved := settings.SECRET_KEY_FILE.read_text():
            settings.SECRET_KEY = saved
        else:
            settings.SECRET_KEY_FILE.write_text(settings.SECRET_KEY)


def _check_secret_key(is_new: bool) -> None:
    digest = salted_hmac("key mark", "", algorithm="sha256").hexdigest()
    if is_new:
        KeyMark.objects.all().delete()
    if KeyMark.objects.get_or_create(pk=1, defaults={"digest": digest})[0].digest != digest:
        raise CommandError(OTHER_KEY)

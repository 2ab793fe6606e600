from django.conf import settings


def prepare_data_folder() -> None:
    """Creates what the server needs there, and saves a newly generated secret key."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    settings.BROKER_DIR.mkdir(exist_ok=True)
    if settings.IS_SECRET_KEY_NEW:
        settings.SECRET_KEY_FILE.touch(mode=0o600)
        settings.SECRET_KEY_FILE.write_text(settings.SECRET_KEY)

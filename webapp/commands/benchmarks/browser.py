import shutil

from django.core.management import CommandError


def find_chromium() -> str:
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if program := shutil.which(name):
            return program
    raise CommandError("This needs Chromium on the PATH.")

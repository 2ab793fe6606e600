#!/usr/bin/env python3
"""The `floorsmith` command."""

import os
import sys

import django
from django.core.management import execute_from_command_line

from webapp.loading import loading

USAGE = """\
usage: floorsmith COMMAND [options]

  serve           start the web app and its workers
  worker          start workers alone, for a server on another machine
  backup          copy an installation into one file, while it runs
  restore         fill an empty installation from a backup
  recognize       turn pictures and PDFs of floor plans into vector plans
  complete        infer the unseen rooms and doors of partial plans
  export          convert plan GeoJSON to other formats
  synthesize      draw a synthetic training set
  train           train a model
  evaluate        score a model on a folder of labelled plans
  export_dataset  write the reviewed plans as a data set
  benchmark       time a part of Floorsmith

`floorsmith COMMAND --help` lists a command's options, and `floorsmith help` adds Django's own commands."""


def main() -> None:
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    # Not setdefault: a shell set up for another Django project must not redirect this one.
    os.environ["DJANGO_SETTINGS_MODULE"] = "webapp.settings"
    try:
        with loading():
            django.setup()
        execute_from_command_line(["floorsmith", *sys.argv[1:]])
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()

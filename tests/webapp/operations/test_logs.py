import io
import json
import logging
from contextlib import suppress

import pytest

from webapp.jobs.services import claim_next_job, fail_job
from webapp.operations.logs import JSONFormatter, PlainFormatter, about_job

KEY = "q3Zr-" + "k" * 17
FORGERY = 'x\n2030-01-01 ERROR forged\r{"level": "forged"}\u2028forged\x1b[2J\x85forged'


@pytest.fixture
def log(caplog):
    """Starts a log in this format."""
    handler = logging.StreamHandler(io.StringIO())
    caplog.set_level(logging.INFO)
    caplog.set_level(logging.INFO, "webapp.operations.journal")

    def start(formatter):
        handler.setFormatter(formatter)
        logging.root.addHandler(handler)
        return handler.stream

    yield start
    logging.root.removeHandler(handler)


@pytest.mark.parametrize("formatter", [PlainFormatter, JSONFormatter])
def test_no_secret_is_printed_and_no_text_starts_a_line(log, formatter):
    output, logger = log(formatter()), logging.getLogger("library")
    for text in (
        f"/share/{KEY}",
        f"/api/shared/{KEY}/model/",
        f"/api/?search={KEY}",
        f"redis://:a@{KEY}@host/0",
        FORGERY,
    ):
        with suppress(ValueError), about_job(7):
            try:
                raise ValueError(f"{text}\nDETAIL:  Key (share_key)=({KEY}) already exists.")
            except ValueError:
                logger.exception("GET %s failed", text, extra={"request": KEY})
                raise
    logger.warning("Afterwards")

    text = output.getvalue()
    assert KEY not in text and "\x1b" not in text and "/api/shared/***/model/" in text and "ValueError" in text
    entries = [line for line in text.splitlines() if not line.startswith(" ")]
    assert ["[job 7]" in line or '"job": 7' in line for line in entries] == [True] * 5 + [False]


def test_a_job_has_a_line_for_its_start_and_one_for_its_end(log, project, worker):
    output = log(JSONFormatter())
    fail_job(job := claim_next_job("recognition", worker), "No plan.")
    start, end = (entry for entry in map(json.loads, output.getvalue().splitlines()) if "event" in entry)
    both = {"job": job.pk, "queue": "recognition", "attempt": 1, "project": str(project.pk), "level": "INFO"}
    assert start.items() >= (both | {"event": "started"}).items() and start["wait_seconds"] > 0
    assert end.items() >= (both | {"event": "failed"}).items() and end["message"].endswith("No plan.")

"""Runs a completion: a floor and hints in, alternatives out. Nothing is stored in the project."""

from functools import cache
from typing import NamedTuple

from ml.completion.completer import Completer
from ml.completion.guesses import weight_files
from ml.completion.results import Request
from webapp.jobs.models import Job
from webapp.jobs.services import finish_job
from webapp.projects.sample.room import one_room
from workers.versions import device_name, model_version


class Model(NamedTuple):
    completer: Completer
    version: str
    device: str


@cache
def warm_up() -> Model:
    (completer := Completer.load()).complete(one_room())  # the first run is slower than later ones
    return Model(completer, model_version(*weight_files()), device_name())


def run(job: Job) -> None:
    completer, version, _ = warm_up()
    request = Request.model_validate(job.request)
    completion = completer.complete(request.floor, request.hints, request.alternatives)
    finish_job(job, result=completion.model_dump(mode="json"), model_version=version)

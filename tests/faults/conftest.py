from contextlib import ExitStack, closing
from functools import cache

import pytest

from tests.faults.installation import Installation
from tests.stack import services


@pytest.fixture(scope="package")
def installations(tmp_path_factory):
    """Gives the one installation on a stack, which the tests share."""
    with ExitStack() as running:

        @cache
        def on(stack):
            settings = services().new_environment() if stack == "production" else {}
            return running.enter_context(closing(Installation(tmp_path_factory.mktemp(stack), settings)))

        yield on


def _whole(installation):
    """Starts whatever the last test has stopped."""
    installation.start_web()
    installation.start_workers()
    yield installation
    print(*(command.output[-4000:] for command in installation.commands[-4:]), sep="\n")


@pytest.fixture(params=["default", "production"])
def installation(installations, request):
    yield from _whole(installations(request.param))


@pytest.fixture
def production(installations):
    yield from _whole(installations("production"))
    for daemon in (services().postgresql, services().redis, services().s3):
        if not daemon.process:
            daemon.start()

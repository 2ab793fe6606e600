"""A pytest plugin that chooses the services before Django reads its settings: `--stack production` starts real ones."""

import os
from contextlib import ExitStack
from functools import cache

import pytest

from webapp.scratch.environment import SETTINGS
from webapp.scratch.services import private_services

_running = ExitStack()


@cache
def services():
    """One PostgreSQL, Redis and S3 server for the whole run, started when first needed."""
    return _running.enter_context(private_services(is_flushing=False))


def pytest_addoption(parser):
    parser.addoption("--stack", choices=("default", "production"), default="default", help="the services to test on")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    early_config.add_cleanup(_running.close)
    for name in [name for name in os.environ if name.startswith(SETTINGS)]:
        del os.environ[name]  # no test may touch a real installation
    if early_config.known_args_namespace.stack == "production":
        os.environ.update(services().new_environment())


def pytest_collection_modifyitems(config, items):
    """A test that has no database is the same on both stacks."""
    if config.getoption("stack") == "production":
        config.hook.pytest_deselected(items=[item for item in items if "transactional_db" not in item.fixturenames])
        items[:] = [item for item in items if "transactional_db" in item.fixturenames]

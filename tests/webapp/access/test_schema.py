"""Schemathesis sends what our own schema allows, and what it forbids, to a server that this test starts."""

import os
from collections import Counter

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed
from hypothesis import settings as search
from rest_framework.test import APIClient

from tests.server import ROOT
from tests.webapp.access.routes import AUDIENCES
from webapp.accounts.models import User

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "2"))
# Making up a plan takes seconds, so the short run leaves plans to tests/fuzzing.
SLOW = () if "FUZZ_EXAMPLES" in os.environ else ("POST /api/model/", "PUT /api/projects/{id}/plan/")
CSRF = "c" * 32


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_no_request_gives_a_server_error(world, live_server, user, stranger, settings):
    settings.RATES = dict.fromkeys(settings.RATES, "9999/second")
    world.values["people"] = stranger.pk
    schema = schemathesis.openapi.from_path(ROOT / "frontend/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations() if result.ok().label not in SLOW]
    statuses, faults, session = Counter(), {}, requests.Session()
    session.trust_env = False
    # Whatever takes things away comes last, so that the rest have something to work on.
    operations.sort(key=lambda op: (op.method == "delete" or "/bin/" in op.path, -len(op.path)))
    for operation in operations:
        parts = operation.path.strip("/").split("/")
        route = "".join("*/" if "{" in part else f"{part}/" for part in parts)
        real = {part.strip("{}"): world.values[parts[at - 1]] for at, part in enumerate(parts) if "{" in part}
        client = APIClient()
        is_for_admins = AUDIENCES[operation.method.upper(), route] == "admin"
        client.force_login(User.objects.get(email="admin@example.com" if is_for_admins else user.email))
        cookie = f"floorsmith_session={client.cookies['floorsmith_session'].value}; floorsmith_csrf={CSRF}"
        headers = {"Cookie": cookie, "X-CSRFToken": CSRF}
        for case in _cases(operation):
            # Mostly things that exist, or nearly every answer would be a 404.
            if operation.method != "get" or statuses.total() % 4:
                case.path_parameters = {name: str(value) for name, value in real.items()}
            case.cookies, case.headers = {}, {}
            response = case.call(live_server.url, session, headers, timeout=60, allow_redirects=False)
            statuses[response.status_code] += 1
            if response.status_code >= 500:
                faults[operation.label] = case.path_parameters, case.query, case.body
    print(statuses)
    assert not faults
    assert statuses[200] > len(operations) / 3 and statuses[400] > 10, "few requests reached the views"


def _cases(operation):
    cases = []
    for mode in schemathesis.GenerationMode:

        @seed(0)
        @search(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck), deadline=None)
        @given(operation.as_strategy(generation_mode=mode))
        def collect(case):
            cases.append(case)

        # With no query and no body, there is nothing to get wrong.
        if mode.is_positive or operation.body or operation.query:
            collect()
    return cases

"""Who may use each route. A route that is not listed here fails test_walk.py."""

import re

from django.urls import get_resolver

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
TABLE = {
    "anyone": """
        GET,POST,DELETE api/session/
        POST api/setup/
        POST api/join/
        POST api/join/link/
        POST api/password/forgot/
        POST api/password/reset/
        GET api/schema/
        GET api/docs/
        GET livez
        GET readyz
        GET healthz
        GET ^(?:|setup|join|forgot|reset|account|people|operations|bin|projects/[^/]+|datasets(?:/.*)?)$
    """,
    "link": """
        GET share/*
        GET api/shared/*/
        GET api/shared/*/floors/*/
        GET api/shared/*/model/
    """,
    # These work on the caller's own things, whoever that is.
    "user": """
        GET,POST api/tokens/
        POST api/password/
        POST api/leave/
        PUT api/preferences/
        GET api/config/
        POST api/model/
        GET api/projects/zip/*/
        GET,POST api/projects/
        POST api/projects/blank/
        POST api/projects/import/
        POST api/projects/sample/
        GET,POST api/bin/
        POST api/bin/empty/
        POST api/bin/restore/
        GET,PATCH api/branding/
        GET,PUT,DELETE api/branding/logo/
        GET api/submissions/
    """,
    "owner": """
        DELETE api/tokens/*/
        DELETE api/bin/*/
        GET,PATCH,DELETE api/projects/*/
        POST api/projects/*/cancel/
        POST api/projects/*/duplicate/
        POST api/projects/*/retry/
        GET api/projects/*/thumbnail/
        GET,PUT api/projects/*/plan/
        GET api/projects/*/revisions/
        GET api/projects/*/revisions/*/
        POST api/projects/*/files/
        POST api/projects/*/merge/
        DELETE api/projects/*/offer/
        POST api/projects/*/recognise/
        GET api/projects/*/export/*/
        GET api/projects/*/export/*/preview/
        GET api/projects/*/archive/
        PUT,DELETE api/projects/*/share/
        GET api/projects/*/pages/*/image/
        GET api/projects/*/pages/*/thumbnail/
        POST api/projects/*/completions/
        GET api/projects/*/completions/*/
        GET,PUT,DELETE api/projects/*/submission/
    """,
    "admin": """
        GET api/people/
        PATCH,DELETE api/people/*/
        POST api/people/*/reset/
        GET,POST api/invitations/
        DELETE api/invitations/*/
        PUT api/sign-up/
        GET,POST api/datasets/batches/
        GET api/datasets/batches/*/
        POST api/datasets/batches/*/conclude/
        GET,PUT api/datasets/inspections/*/
        GET api/datasets/sheets/*/image/
        GET api/datasets/statistics/
        GET,POST,DELETE api/datasets/export/
        GET api/datasets/export/file/
        GET api/operations/
        GET api/operations/jobs/
        POST api/operations/jobs/*/retry/
        POST api/operations/jobs/*/cancel/
    """,
    # By a token of its own.
    "prometheus": """
        GET metrics
    """,
}
AUDIENCES = {
    (method, route): audience
    for audience, lines in TABLE.items()
    for methods, route in map(str.split, lines.strip().splitlines())
    for method in methods.split(",")
}
NEEDS_A_SESSION = ("api/tokens/", "api/password/", "api/leave/", "api/people/", "api/invitations/", "api/sign-up/")


def served_routes(patterns=None, prefix=""):
    """Each method with its route, from Django's own list."""
    for pattern in patterns or get_resolver().url_patterns:
        route = prefix + re.sub(r"(?<!\?P)<[\w:]+>", "*", str(pattern.pattern))
        if hasattr(pattern, "url_patterns"):
            yield from served_routes(pattern.url_patterns, route)
        elif view := getattr(pattern.callback, "cls", None):
            handled = getattr(pattern.callback, "actions", None) or dir(view)
            yield from ((method, route) for method in METHODS if method.lower() in handled)
        else:
            yield "GET", route


def path_of(route, values):
    if "(?" in route:
        return "/"
    return "/" + re.sub(r"(\w+)/\*", lambda match: f"{match[1]}/{values.get(match[1], 1)}", route).replace("*", "1")

"""The content security policy. No page runs a script, or loads anything, that is not a file of this site."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

HEADER = "Content-Security-Policy"
# Keeps a browser from running anything in a file, were it opened as a page.
FILE_POLICY = "sandbox; default-src 'none'; frame-ancestors 'none'"
View = Callable[[HttpRequest], HttpResponseBase]


def policy(style_nonce: str = "", is_embeddable: bool = False) -> str:
    rules = [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'" + (f" 'nonce-{style_nonce}'" if style_nonce else ""),
        "img-src 'self' data:",
        "font-src 'self'",
        "connect-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
    ]
    return "; ".join(rules if is_embeddable else [*rules, "frame-ancestors 'none'"])


def policy_middleware(get_response: View) -> View:
    """For every response that has no policy of its own."""

    def with_policy(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault(HEADER, policy())
        return response

    return with_policy

"""Arranges the API reference for a reader."""

import re
from typing import Any

# The first word of each route that a section holds. Any other route has a section of its own, at the end.
SECTIONS = {
    "Projects": ("projects", "model", "config"),
    "Bin": ("bin",),
    "Shared plans": ("shared",),
    "Branding": ("branding",),
    "Data sets": ("submissions", "datasets"),
    "Your account": ("session", "setup", "join", "password", "preferences", "tokens", "leave"),
    "People": ("people", "invitations", "sign-up"),
}


def arrange(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Also shows the first sentence of each operation beside its route."""
    titles = {word: title for title, words in SECTIONS.items() for word in words}
    for operation in (operation for methods in result["paths"].values() for operation in methods.values()):
        operation["tags"] = [titles.get(word, word.capitalize()) for word in operation["tags"]]
        operation["summary"], *rest = re.split(r"(?<=\.)\s", operation.pop("description", ""), maxsplit=1)
        if rest:
            operation["description"] = rest[0]
    return result | {"tags": [{"name": title} for title in SECTIONS]}

import io
from collections.abc import Mapping
from typing import IO, Any

from rest_framework import status
from rest_framework.exceptions import APIException, ParseError
from rest_framework.parsers import JSONParser

from webapp.projects.limits import MAX_PLAN_BYTES


class TooLarge(APIException):
    status_code = status.HTTP_413_REQUEST_ENTITY_TOO_LARGE


class SmallJSONParser(JSONParser):
    """Parsed JSON can take thirty times its size in memory."""

    most_bytes = 2**16
    refusal = f"This request is too large: the limit is {most_bytes // 2**10} kB."

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        content = stream.read(self.most_bytes + 1)
        if len(content) > self.most_bytes:
            raise TooLarge(self.refusal)
        try:
            # Without the context, whose charset is the sender's choice: JSON is UTF-8.
            return super().parse(io.BytesIO(content), media_type)
        except RecursionError:
            raise ParseError("This JSON is nested too deeply.") from None


class PlanParser(SmallJSONParser):
    most_bytes = MAX_PLAN_BYTES
    refusal = f"This plan is too large: the limit is {most_bytes // 2**20} MB."

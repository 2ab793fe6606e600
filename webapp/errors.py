"""Gives every API error one shape: a sentence for people, and the fields at fault where there are any."""

import math
from typing import Any

import pydantic
from django.core.exceptions import RequestDataTooBig
from django.core.exceptions import ValidationError as DjangoValidationError
from rest_framework import exceptions, serializers, status
from rest_framework.response import Response
from rest_framework.views import exception_handler

from ml.plan.limits import quotable
from ml.recognition.pages import InputError
from webapp.exports.options import ExportError
from webapp.parsers import PlanParser, TooLarge


class Conflict(exceptions.APIException):
    status_code = status.HTTP_409_CONFLICT


class ErrorSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()
    invalid = serializers.DictField(child=serializers.CharField(), required=False, help_text="What is wrong, by field.")


def validated(form: serializers.BaseSerializer[Any]) -> dict[str, Any]:
    form.is_valid(raise_exception=True)
    return dict(form.validated_data)


def handle_api_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        error = exceptions.ValidationError({"file": [str(error)]})
    elif isinstance(error, ExportError):
        error = exceptions.ParseError(str(error))
    elif isinstance(error, DjangoValidationError):
        error = exceptions.ValidationError(serializers.as_serializer_error(error))
    elif isinstance(error, RequestDataTooBig):  # Django's own limit, which it checks before our parsers run
        error = TooLarge(f"This request is too large: even a plan may have only {PlanParser.most_bytes // 2**20} MB.")
    elif isinstance(error, exceptions.Throttled):
        error.detail = exceptions.ErrorDetail(f"That is too many in a short time. Try again in {_wait(error)}.")
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.ValidationError):
        invalid = {field: _sentences(problems) for field, problems in serializers.as_serializer_error(error).items()}
        response.data = {"detail": " ".join(invalid.values()), "invalid": invalid}
    return response


def _wait(error: Any) -> str:
    return "a minute" if error.wait <= 60 else f"{math.ceil(error.wait / 60)} minutes"


def _sentences(problems: Any) -> str:
    """A list field's problems come by index, and a nested form's by field."""
    if isinstance(problems, str):
        return quotable(problems)
    parts = problems.values() if isinstance(problems, dict) else problems
    return " ".join(dict.fromkeys(map(_sentences, parts)))


def not_valid(subject: str, error: pydantic.ValidationError) -> serializers.ValidationError:
    """Names the first fault, and where it is."""
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"])) or "top"
    return serializers.ValidationError(f"The {subject} is not valid at {place}: {first['msg']}.")

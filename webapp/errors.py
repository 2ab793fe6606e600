"""Gives every API error one shape: a sentence for people, and the fields at fault where there are any."""

from typing import Any

from django.core.exceptions import ValidationError as DjangoValidationError
from rest_framework import exceptions, serializers, status
from rest_framework.response import Response
from rest_framework.views import exception_handler

from ml.recognition.pages import InputError


class Conflict(exceptions.APIException):
    status_code = status.HTTP_409_CONFLICT


class ErrorSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()
    invalid = serializers.DictField(child=serializers.CharField(), required=False, help_text="What is wrong, by field.")


def handle_api_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        error = exceptions.ValidationError({"file": [str(error)]})
    elif isinstance(error, DjangoValidationError):
        error = exceptions.ValidationError(serializers.as_serializer_error(error))
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.ValidationError):
        invalid = {field: " ".join(problems) for field, problems in serializers.as_serializer_error(error).items()}
        response.data = {"detail": " ".join(invalid.values()), "invalid": invalid}
    return response

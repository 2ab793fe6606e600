from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from ml.datasets.layers import LAYERS
from webapp.datasets.models import Batch, Export, Inspection, Submission
from webapp.datasets.pictures import LabelledPage
from webapp.datasets.selectors import is_downloadable
from webapp.jobs.models import Job

NOTE_LENGTH = 1000


@extend_schema_field(LabelledPage)  # type: ignore[arg-type]  # its annotation leaves out pydantic models
class LabelledPageField(serializers.JSONField):
    pass


class SubmitSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField(help_text="The number of the revision that you checked: the current one.")
    layers = serializers.MultipleChoiceField(choices=LAYERS, allow_empty=False, help_text="What you checked.")


class SubmissionSerializer(serializers.ModelSerializer[Submission]):
    name = serializers.CharField(source="project.name", read_only=True)
    layers = serializers.ListField(child=serializers.ChoiceField(LAYERS), read_only=True)
    current_revision = serializers.IntegerField(read_only=True, help_text="Greater once the plan has been edited.")

    class Meta:
        model = Submission
        fields = read_only_fields = (
            "id", "project", "name", "revision", "current_revision", "layers", "state", "note", "submitted_at",
        )  # fmt: skip


class SubmissionDraftSerializer(serializers.Serializer[Any]):
    submission = SubmissionSerializer(allow_null=True)
    revision = serializers.IntegerField(help_text="The current one, which the pages show; 0 for none.")
    pages = serializers.ListField(child=LabelledPageField())
    gaps = serializers.DictField(child=serializers.CharField(), help_text="Why a layer cannot count as checked.")


class BatchSerializer(serializers.ModelSerializer[Batch]):
    email = serializers.CharField(source="owner.email", read_only=True)
    right = serializers.IntegerField(read_only=True)
    wrong = serializers.IntegerField(read_only=True)

    class Meta:
        model = Batch
        fields = read_only_fields = (
            "id", "email", "state", "size", "sample_size", "most_wrong", "right", "wrong", "created_at",
        )  # fmt: skip


class InspectionSerializer(serializers.ModelSerializer[Inspection]):
    verdict = serializers.ChoiceField(Inspection.Verdict.values, allow_blank=True, read_only=True)

    class Meta:
        model = Inspection
        fields = read_only_fields = ("id", "verdict", "note")


class BatchWithSampleSerializer(serializers.Serializer[Any]):
    batch = BatchSerializer()
    sample = InspectionSerializer(many=True)
    is_over_limit = serializers.BooleanField(help_text="Whether so many are wrong that the batch must go back.")


class ComparisonSerializer(serializers.Serializer[Any]):
    pages = serializers.ListField(child=LabelledPageField(), help_text="None once the plan has been withdrawn.")


class VerdictSerializer(serializers.Serializer[Any]):
    verdict = serializers.ChoiceField(Inspection.Verdict.values)
    note = serializers.CharField(max_length=NOTE_LENGTH, allow_blank=True, default="", help_text="For the owner.")


class WaitingOwnerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    email = serializers.CharField()
    plans = serializers.IntegerField()


class ChecksSerializer(serializers.Serializer[Any]):
    sample = serializers.FloatField(help_text="The share of a batch that is inspected.")
    most_wrong = serializers.FloatField(help_text="The share of those that may be wrong.")
    waiting = WaitingOwnerSerializer(many=True)
    batches = BatchSerializer(many=True)


class StartBatchSerializer(serializers.Serializer[Any]):
    owner = serializers.IntegerField(help_text="The account whose plans are to be checked.")


class DatasetExportSerializer(serializers.ModelSerializer[Export]):
    state = serializers.ChoiceField(Job.State.values, source="job.state", read_only=True)
    progress = serializers.FloatField(source="job.progress", read_only=True)
    error = serializers.CharField(source="job.error", read_only=True)
    created_at = serializers.DateTimeField(source="job.created_at", read_only=True)
    is_downloadable = serializers.SerializerMethodField(help_text="False again once one of its plans is withdrawn.")

    class Meta:
        model = Export
        fields = read_only_fields = (
            "state", "progress", "error", "created_at", "has_unchecked", "plan_count", "size", "is_downloadable",
        )  # fmt: skip

    def get_is_downloadable(self, export: Export) -> bool:
        return is_downloadable(export)


class DatasetSerializer(serializers.Serializer[Any]):
    checked = serializers.IntegerField(help_text="Plans that have passed a second check.")
    unchecked = serializers.IntegerField()
    export = DatasetExportSerializer(allow_null=True)


class StartExportSerializer(serializers.Serializer[Any]):
    has_unchecked = serializers.BooleanField(default=False, help_text="Also take plans with no second check.")

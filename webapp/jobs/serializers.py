from typing import Any

from rest_framework import serializers

from ml.plan.limits import MAX_TEXT
from webapp.jobs.models import Job


class RegionSerializer(serializers.Serializer[Any]):
    floor = serializers.CharField(max_length=MAX_TEXT, help_text="The id of the floor that the result may replace.")
    page = serializers.IntegerField(min_value=0)
    angle = serializers.FloatField(min_value=-360, max_value=360, help_text="Degrees to turn the page clockwise.")
    box = serializers.ListField(
        child=serializers.FloatField(min_value=0, max_value=1),
        min_length=4,
        max_length=4,
        help_text="Left, top, right and bottom, as shares of the box around the turned page.",
    )

    def validate_box(self, box: list[float]) -> list[float]:
        if not min(box[2] - box[0], box[3] - box[1]) >= 0.02:
            raise serializers.ValidationError("This part of the page is too small to hold a plan.")
        return box


class JobSerializer(serializers.ModelSerializer[Job]):
    region = RegionSerializer(read_only=True, allow_null=True)
    skipped_pages = serializers.ListField(
        child=serializers.IntegerField(), read_only=True, help_text="Pages with no plan on them, from 0."
    )

    class Meta:
        model = Job
        fields = read_only_fields = (
            "id",
            "state",
            "stage",
            "page",
            "page_count",
            "progress",
            "error",
            "is_cancelled",
            "skipped_pages",
            "region",
            "is_import",
        )

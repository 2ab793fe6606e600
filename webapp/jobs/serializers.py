from rest_framework import serializers

from webapp.jobs.models import Job


class JobSerializer(serializers.ModelSerializer[Job]):
    skipped_pages = serializers.ListField(
        child=serializers.IntegerField(), read_only=True, help_text="Pages with no plan on them, from 0."
    )

    class Meta:
        model = Job
        fields = read_only_fields = ("id", "state", "stage", "page", "progress", "error", "skipped_pages")

from typing import Any

from django.utils import timezone
from rest_framework import serializers

from webapp.jobs.models import Job, Worker
from webapp.operations.selectors import can_retry


class QueueSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(Job.Kind.values)
    workers = serializers.IntegerField()
    queued = serializers.IntegerField()
    running = serializers.IntegerField()
    oldest_wait_seconds = serializers.FloatField()


class WorkerSerializer(serializers.ModelSerializer[Worker]):
    kinds = serializers.ListField(child=serializers.ChoiceField(Job.Kind.values), read_only=True)
    silent_seconds = serializers.SerializerMethodField(help_text="Since its last heartbeat.")
    job = serializers.IntegerField(read_only=True, allow_null=True, help_text="The one that it is running.")

    class Meta:
        model = Worker
        fields = read_only_fields = ("id", "host", "kinds", "device", "model_version", "silent_seconds", "job")

    def get_silent_seconds(self, worker: Worker) -> float:
        return max((timezone.now() - worker.seen_at).total_seconds(), 0)


class OverviewSerializer(serializers.Serializer[Any]):
    queues = QueueSerializer(many=True)
    workers = WorkerSerializer(many=True)


class JobRecordSerializer(serializers.ModelSerializer[Job]):
    """Names no project: admins see only their own."""

    owner = serializers.EmailField(source="owner.email", read_only=True)
    host = serializers.CharField(source="worker.host", read_only=True, allow_null=True, help_text="While it lives.")
    run_seconds = serializers.SerializerMethodField(help_text="Of its last attempt.")
    can_retry = serializers.SerializerMethodField()

    class Meta:
        model = Job
        fields = read_only_fields = (
            *("id", "kind", "owner", "state", "progress", "error", "is_cancelled", "attempt", "created_at"),
            *("host", "run_seconds", "can_retry"),
        )

    def get_run_seconds(self, job: Job) -> float | None:
        if job.state == Job.State.QUEUED or not job.started_at:
            return None
        end = timezone.now() if job.state == Job.State.RUNNING else job.updated_at
        return max((end - job.started_at).total_seconds(), 0)

    def get_can_retry(self, job: Job) -> bool:
        return can_retry(job)


class JobFilterSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(Job.State.values, required=False)

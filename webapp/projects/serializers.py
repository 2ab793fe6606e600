from datetime import datetime
from typing import Any

from django.urls import reverse
from rest_framework import serializers

from webapp.jobs.serializers import JobSerializer
from webapp.projects.models import NAME_LENGTH, Page, Project, Revision


class PageSerializer(serializers.ModelSerializer[Page]):
    image_url = serializers.SerializerMethodField(help_text="A JPEG of at most 4096 pixels a side.")
    thumbnail_url = serializers.SerializerMethodField()

    class Meta:
        model = Page
        fields = read_only_fields = ("index", "width", "height", "image_url", "thumbnail_url")

    def get_image_url(self, page: Page) -> str:
        return reverse("page-image", args=[page.project_id, page.index])

    def get_thumbnail_url(self, page: Page) -> str:
        return reverse("page-thumbnail", args=[page.project_id, page.index])


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    class Meta:
        model = Revision
        fields = read_only_fields = ("number", "floor_count", "room_count", "square_metres", "is_scale_estimated")


class ProjectSerializer(serializers.ModelSerializer[Project]):
    pages = PageSerializer(many=True, read_only=True, help_text="The pages that have been read so far.")
    job = JobSerializer(read_only=True, help_text="The latest recognition.")
    revision = RevisionSerializer(read_only=True, allow_null=True, help_text="The current plan, once there is one.")
    updated_at = serializers.SerializerMethodField(help_text="The last change to the project or its job.")

    class Meta:
        model = Project
        fields = read_only_fields = ("id", "name", "page_count", "pages", "job", "revision", "created_at", "updated_at")

    def get_updated_at(self, project: Project) -> datetime:
        return max(project.updated_at, project.job.updated_at) if project.job else project.updated_at


class UploadSerializer(serializers.Serializer[Any]):
    # An empty file is refused later, in the same words as on the command line.
    file = serializers.FileField(allow_empty_file=True, help_text="A picture or a PDF.")


class RenameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=NAME_LENGTH)

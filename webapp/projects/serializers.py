from datetime import datetime
from typing import Any, get_args

import pydantic
from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from ml.plan.document import Plan
from ml.plan.limits import check_limits
from ml.plan.units import Units
from webapp.errors import not_valid
from webapp.jobs.serializers import JobSerializer
from webapp.projects.models import NAME_LENGTH, Page, Project, Revision
from webapp.projects.selectors import ORDERS

MAX_IDS = 150  # so that an address with them all passes a proxy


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
        fields = read_only_fields = (
            "number", "kind", "token", "model_version", "created_at",
            "floor_count", "room_count", "inferred_room_count", "square_metres", "is_scale_estimated",
        )  # fmt: skip


@extend_schema_field(Plan)  # type: ignore[arg-type]  # its annotation leaves out pydantic models
class PlanField(serializers.Field[Plan, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Plan:
        try:
            plan = Plan.model_validate(data)
            check_limits(plan)
            plan.model_dump_json()  # fails on half a surrogate pair, which no database can store
        except pydantic.ValidationError as error:
            raise not_valid("plan", error) from None
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from None
        return plan

    def to_representation(self, value: Plan) -> Any:
        return value.model_dump(mode="json")


class RevisionWithPlanSerializer(serializers.Serializer[Revision]):
    revision = RevisionSerializer(source="*")
    plan = PlanField()


class BuildSerializer(serializers.Serializer[Any]):
    plan = PlanField()


class SaveSerializer(BuildSerializer):
    base = serializers.IntegerField(help_text="The number of the revision that this builds on; 0 for none.")
    kind = serializers.ChoiceField(
        ["edited", "restored", "replaced"],
        default="edited",
        help_text="Any but `edited` keeps the revision before it in the history, however recent.",
    )
    token = serializers.CharField(max_length=64, default="", help_text="Shows whether a save with no reply arrived.")


class MergeSerializer(serializers.Serializer[Any]):
    project = serializers.UUIDField(help_text="Another of your projects. It is left as it is.")


class ProjectSerializer(serializers.ModelSerializer[Project]):
    pages = PageSerializer(many=True, read_only=True, help_text="The pages that have been read so far.")
    job = JobSerializer(read_only=True, allow_null=True, help_text="The latest recognition.")
    revision = RevisionSerializer(read_only=True, allow_null=True, help_text="The current plan, once there is one.")
    offer = RevisionSerializer(read_only=True, allow_null=True, help_text="Floors that wait to be taken into the plan.")
    updated_at = serializers.SerializerMethodField(help_text="The last change to the project or its job.")
    thumbnail_url = serializers.SerializerMethodField(
        help_text="Its first page with a plan on it, or else its drawing."
    )
    share_path = serializers.SerializerMethodField(help_text="Where anyone can see it, while it is shared.")

    class Meta:
        model = Project
        fields = read_only_fields = (
            "id", "name", "address", "pages", "job", "revision", "offer", "thumbnail_url", "share_path",
            "created_at", "updated_at", "binned_at",
        )  # fmt: skip

    def get_updated_at(self, project: Project) -> datetime:
        return max(project.updated_at, project.job.updated_at) if project.job else project.updated_at

    def get_thumbnail_url(self, project: Project) -> str | None:
        skipped = project.job.skipped_pages if project.job else []
        if cover := next((page for page in project.pages.all() if page.index not in skipped), None):
            return reverse("page-thumbnail", args=[project.pk, cover.index])
        if project.revision and project.revision.room_count:
            return f"{reverse('project-thumbnail', args=[project.pk])}?revision={project.revision.number}"
        return None

    def get_share_path(self, project: Project) -> str | None:
        return f"/share/{project.share_key}" if project.share_key else None


class UploadSerializer(serializers.Serializer[Any]):
    # An empty file is refused later, in the same words as on the command line.
    file = serializers.FileField(allow_empty_file=True, help_text="A picture, a PDF, plan GeoJSON or masks.")


class NewProjectSerializer(UploadSerializer):
    file = serializers.FileField(allow_empty_file=True, help_text="As for a project's files, or a project archive.")
    batch = serializers.UUIDField(required=False, help_text="A label of your choice, to list or download files by.")


class SearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(required=False, max_length=NAME_LENGTH, help_text="Words of the name or address.")
    sort = serializers.ChoiceField(list(ORDERS), required=False, help_text="By default, the newest first.")
    batch = serializers.UUIDField(required=False, help_text="The label that they were uploaded with.")
    id = serializers.ListField(child=serializers.UUIDField(), required=False, max_length=MAX_IDS)


class UnitsSerializer(serializers.Serializer[Any]):
    units = serializers.ChoiceField(get_args(Units), required=False)


class ChosenSerializer(serializers.Serializer[Any]):
    ids = serializers.ListField(child=serializers.UUIDField(), max_length=MAX_IDS)


class RenameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=NAME_LENGTH)
    address = serializers.CharField(max_length=NAME_LENGTH, allow_blank=True)

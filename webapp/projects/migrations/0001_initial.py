import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import webapp.projects.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Project",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=200)),
                ("source", models.FileField(upload_to=webapp.projects.models.project_path)),
                ("page_count", models.PositiveSmallIntegerField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "job",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="jobs.job"
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="projects",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("document", models.JSONField()),
                ("floor_count", models.PositiveSmallIntegerField()),
                ("room_count", models.PositiveIntegerField()),
                ("square_metres", models.FloatField()),
                ("is_scale_estimated", models.BooleanField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="projects.project"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="project",
            name="revision",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="projects.revision"
            ),
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("index", models.PositiveSmallIntegerField()),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                ("image", models.FileField(upload_to=webapp.projects.models.page_path)),
                ("thumbnail", models.FileField(upload_to=webapp.projects.models.page_path)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pages", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ("index",),
                "constraints": [models.UniqueConstraint(fields=("project", "index"), name="one_page_per_index")],
            },
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("project", "number"), name="one_revision_per_number"),
        ),
        migrations.AddIndex(
            model_name="project",
            index=models.Index(fields=["owner", "-created_at"], name="projects_pr_owner_i_b5bbe3_idx"),
        ),
    ]

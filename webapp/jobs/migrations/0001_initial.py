from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("reading", "reading"),
                            ("locating", "locating"),
                            ("segmenting", "segmenting"),
                            ("vectorising", "vectorising"),
                            ("measuring", "measuring"),
                        ],
                        default="reading",
                        max_length=20,
                    ),
                ),
                ("page", models.PositiveSmallIntegerField(default=0, help_text="The page being worked on, from 0.")),
                ("progress", models.FloatField(default=0, help_text="From 0 to 1, over all pages.")),
                ("error", models.TextField(blank=True, help_text="Why the job failed, in words for the user.")),
                ("skipped_pages", models.JSONField(default=list)),
                ("attempt", models.PositiveSmallIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("queued_at", models.DateTimeField(auto_now_add=True)),
                ("updated_at", models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("host", models.CharField(max_length=255)),
                ("seen_at", models.DateTimeField()),
            ],
        ),
    ]

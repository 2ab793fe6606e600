from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="is_leaving",
            field=models.BooleanField(default=False, help_text="Its deletion has begun."),
        ),
    ]

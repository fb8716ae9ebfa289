from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audits", "0005_debt_and_first_approvers"),
        ("projects", "0004_link_number"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="assignment",
            name="one_owner_per_finding",
        ),
        migrations.RemoveConstraint(
            model_name="branch",
            name="branch_name_unique_in_project",
        ),
        migrations.AddField(
            model_name="assignment",
            name="folder",
            field=models.CharField(blank=True, max_length=255),
        ),
        migrations.AddField(
            model_name="branch",
            name="folder",
            field=models.CharField(blank=True, max_length=255),
        ),
        migrations.AddField(
            model_name="run",
            name="folder",
            field=models.CharField(blank=True, max_length=255),
        ),
        migrations.AddField(
            model_name="run",
            name="is_whole_folder",
            field=models.BooleanField(default=False),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(fields=("project", "fingerprint", "folder"), name="one_owner_in_folder"),
        ),
        migrations.AddConstraint(
            model_name="branch",
            constraint=models.UniqueConstraint(fields=("project", "name", "folder"), name="branch_unique_in_project"),
        ),
    ]

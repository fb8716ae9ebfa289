import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audits", "0003_chunks_and_search"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="branch",
            name="listing",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="branchfile",
            name="forgiven_score",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="branchfile",
            name="unforgiven",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="branchfile",
            name="verdict",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="override",
            name="first_approved_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="override",
            name="first_approved_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="coverage",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="run",
            name="removed",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="run",
            name="skipped",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="runinput",
            name="is_carried_over",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="runinput",
            name="module_id",
            field=models.CharField(blank=True, max_length=800),
        ),
        migrations.AddField(
            model_name="trace",
            name="listing",
            field=models.JSONField(null=True),
        ),
        migrations.AlterField(
            model_name="override",
            name="scope",
            field=models.CharField(
                choices=[
                    ("finding", "This finding"),
                    ("module", "This rule in this module"),
                    ("file", "A file that could not be audited"),
                    ("trace", "All that blocks this trace"),
                    ("chosen", "Chosen findings, in this trace"),
                    ("gate", "The whole gate"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="FixSincePin",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("fingerprint", models.CharField(max_length=128)),
                (
                    "pin",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fixes", to="audits.pinnedbaseline"
                    ),
                ),
                (
                    "trace",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="audits.trace"
                    ),
                ),
            ],
        ),
    ]

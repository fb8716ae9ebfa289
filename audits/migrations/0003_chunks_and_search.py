import logging

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import DatabaseError, migrations, models, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

SEARCHED = {
    "audits_auditedfile": ["path"],
    "audits_trace": ["trace_id", "title"],
    "audits_run": ["branch", "commit", "environment"],
}


def index_for_search(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Lets PostgreSQL find part of a name without reading every row. SQLite has no such index."""
    if schema_editor.connection.vendor != "postgresql":
        return
    try:
        with transaction.atomic(using=schema_editor.connection.alias):
            schema_editor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
            for table, columns in SEARCHED.items():
                terms = ", ".join(f'UPPER("{column}") gin_trgm_ops' for column in columns)
                schema_editor.execute(f"CREATE INDEX IF NOT EXISTS {table}_search ON {table} USING gin ({terms})")
    except DatabaseError as error:
        logging.getLogger("audits").warning("Search will be slower, since pg_trgm cannot be used: %s", error)


class Migration(migrations.Migration):
    dependencies = [
        ("audits", "0002_gate"),
        ("files", "0002_gate"),
        ("projects", "0002_gate"),
        ("timeline", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="RunChunk",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("lease_token", models.UUIDField(null=True)),
                ("lease_expires_at", models.DateTimeField(null=True)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("dispatched_at", models.DateTimeField(null=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("queue", models.CharField(default="browser", max_length=20)),
                ("number", models.PositiveIntegerField()),
                ("paths", models.JSONField(default=list)),
                ("views", models.PositiveIntegerField(default=0)),
                ("result", models.BinaryField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="run",
            name="cancelled_by",
            field=models.CharField(blank=True, max_length=300),
        ),
        migrations.AddField(
            model_name="run",
            name="queue",
            field=models.CharField(default="browser", max_length=20),
        ),
        migrations.AddField(model_name="run", name="module_id", field=models.CharField(blank=True, max_length=800)),
        migrations.AddField(model_name="run", name="writes_variant", field=models.BooleanField(default=True)),
        migrations.AddField(model_name="run", name="uses_shared_tokens", field=models.BooleanField(default=True)),
        migrations.AddField(model_name="run", name="previous_violations", field=models.JSONField(default=list)),
        migrations.AddField(
            model_name="note", name="written_through", field=models.CharField(blank=True, max_length=200)
        ),
        migrations.AlterField(
            model_name="override",
            name="scope",
            field=models.CharField(
                choices=[
                    ("finding", "This finding"),
                    ("module", "This rule in this module"),
                    ("trace", "All that blocks this trace"),
                    ("chosen", "Chosen findings, in this trace"),
                    ("gate", "The whole gate"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="storedfinding",
            index=models.Index(fields=["rule_id", "run"], name="audits_stor_rule_id_cf78e6_idx"),
        ),
        migrations.AddIndex(
            model_name="trace",
            index=models.Index(fields=["-updated_at", "-id"], name="audits_trac_updated_4d2e4e_idx"),
        ),
        migrations.AddField(
            model_name="runchunk",
            name="listing",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="files.blob"),
        ),
        migrations.AddField(
            model_name="runchunk",
            name="pictures",
            field=models.ManyToManyField(related_name="+", to="files.blob"),
        ),
        migrations.AddField(
            model_name="runchunk",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="chunks", to="audits.run"
            ),
        ),
        migrations.AddConstraint(
            model_name="runchunk",
            constraint=models.UniqueConstraint(fields=("run", "number"), name="chunk_number_unique_in_run"),
        ),
        migrations.RunPython(index_for_search, migrations.RunPython.noop),
    ]

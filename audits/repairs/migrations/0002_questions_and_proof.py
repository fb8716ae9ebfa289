from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("repairs", "0001_initial")]

    operations = [
        # The column keeps its name and its values.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("proposedfix", "verified", "applied"),
                migrations.AlterField(
                    "proposedfix", "applied", models.BooleanField(db_column="verified", default=False)
                ),
            ]
        ),
        # In two steps, so that the fixes that are there already get none, and not the default.
        migrations.AddField("proposedfix", "not_compared", models.JSONField(null=True)),
        migrations.AlterField("proposedfix", "not_compared", models.JSONField(default=list, null=True)),
        migrations.AddField("proposedfix", "choices", models.JSONField(default=list)),
        migrations.AddField("proposedfix", "may_be_other", models.BooleanField(default=False)),
        migrations.AddField("proposedfix", "table", models.JSONField(default=list)),
        migrations.AddField("proposedfix", "expression_example", models.TextField(blank=True)),
        migrations.AddField("proposedfix", "value", models.TextField(blank=True)),
        migrations.AddField("proposedfix", "is_expression", models.BooleanField(default=False)),
    ]

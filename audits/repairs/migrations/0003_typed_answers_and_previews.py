from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("repairs", "0002_questions_and_proof")]

    operations = [
        migrations.AddField("proposedfix", "typed", models.TextField(blank=True)),
        migrations.AddField("proposedfix", "typed_is_expression", models.BooleanField(default=False)),
        migrations.AddField(
            "proposedfix",
            "preview",
            models.ForeignKey(null=True, on_delete=models.PROTECT, related_name="+", to="files.blob"),
        ),
        migrations.AddField("proposedfix", "preview_is_svg", models.BooleanField(default=False)),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("audits", "0007_uploads_into_folders")]

    operations = [
        migrations.AddField(model_name=model, name="folder", field=models.CharField(blank=True, max_length=255))
        for model in ("answer", "override")
    ]

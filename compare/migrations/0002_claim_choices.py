from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("compare", "0001_initial")]

    operations = [migrations.AddField("targetjob", "choices", models.JSONField(default=dict))]

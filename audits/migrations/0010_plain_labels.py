from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audits", "0009_place_earlier_decisions"),
    ]

    operations = [
        migrations.AlterField(
            model_name="run",
            name="writes_variant",
            field=models.BooleanField(default=True, verbose_name="reports hold the repaired files"),
        ),
        migrations.AlterField(
            model_name="storedfinding",
            name="fingerprint",
            field=models.CharField(db_index=True, max_length=128, verbose_name="finding id"),
        ),
        migrations.AlterField(
            model_name="trace",
            name="held_because",
            field=models.TextField(blank=True, verbose_name="on hold because"),
        ),
    ]

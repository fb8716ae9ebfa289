from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Count, Sum

SEVERITIES = ("critical", "moderate", "low")
SUMS = {
    "files": Count("pk"),
    "analysed": Count("score"),
    "points": Sum("score", default=0),
    **{f"{it}_findings": Sum(it, default=0) for it in SEVERITIES},
    **{f"{it}_files": Count(it) for it in SEVERITIES},
}


def split_rollups(apps: Apps, _editor: object) -> None:
    """Files follow their folders. The shared trend stays with the latest folder, and the others start at its end."""
    rollups, branches = apps.get_model("insights", "Rollup").objects, apps.get_model("audits", "Branch").objects
    for shared in list(rollups.filter(branch__name="").select_related("branch")):
        parts = []
        for folder in branches.filter(project=shared.branch.project_id, name="").exclude(pk=shared.branch_id):
            own = shared.files.filter(until=None, file__run__folder=folder.folder)
            if own.exists():
                fields = {"settings": shared.settings, "updated_at": shared.updated_at, "run_id": folder.latest_run_id}
                parts.append(rollups.create(branch=folder, environment=shared.environment, **fields))
                own.update(rollup=parts[-1])
        if not parts:
            continue
        rollups.filter(pk=shared.pk).update(summary=None, slices=None, revision=shared.revision + 1)
        shared.points.filter(at=shared.updated_at).delete()
        for part in (shared, *parts):
            by_format = part.files.filter(until=None).values_list("ui_type").annotate(**SUMS)
            totals = {ui_type: dict(zip(SUMS, sums, strict=True)) for ui_type, *sums in by_format}
            part.points.create(at=shared.updated_at, totals=totals)


class Migration(migrations.Migration):
    dependencies = [("insights", "0001_initial"), ("audits", "0007_uploads_into_folders")]

    operations = [migrations.RunPython(split_rollups, migrations.RunPython.noop)]

from typing import Any

from django.apps.registry import Apps
from django.db import migrations


def place_decisions(apps: Apps, _editor: object) -> None:
    """One that has served in several folders, or on a branch, goes on holding in all of them."""
    all_runs = apps.get_model("audits", "Run").objects
    for override in apps.get_model("audits", "Override").objects.exclude(trace=None):
        runs = all_runs.filter(trace=override.trace_id), override.applied_to.all()
        _place(override, {folder for some in runs for folder in some.values_list("folder", flat=True)})
    findings = apps.get_model("audits", "StoredFinding").objects
    for answer in apps.get_model("audits", "Answer").objects.all():
        having = findings.filter(run__trace__project=answer.project_id, fingerprint=answer.fingerprint)
        _place(answer, set(having.values_list("run__folder", flat=True)))


def _place(decision: Any, folders: set[str]) -> None:
    if len(folders) == 1:
        decision.folder = folders.pop()
        decision.save(update_fields=["folder"])


class Migration(migrations.Migration):
    dependencies = [("audits", "0008_decisions_in_folders")]

    operations = [migrations.RunPython(place_decisions, migrations.RunPython.noop)]

from collections import defaultdict

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def keep_blocking(apps: Apps, _editor: object) -> None:
    """What blocks the target branch now must not become debt with its next run."""
    blocking = apps.get_model("audits", "CurrentFinding").objects.filter(
        branch__name=F("branch__project__target_branch"), finding__blocks=True, change__in=("new", "regressed")
    )
    by_file: dict[int, dict[str, str]] = defaultdict(dict)
    for file, fingerprint, change in blocking.values_list("file", "fingerprint", "change"):
        by_file[file][fingerprint[:1] + fingerprint[8:]] = change  # without the digits that stand for the path
    for file, unforgiven in by_file.items():
        apps.get_model("audits", "BranchFile").objects.filter(pk=file).update(unforgiven=unforgiven)


def restore_requesters(apps: Apps, _editor: object) -> None:
    """The first of two approvers was stored as the requester. The audit trail has the time of that approval."""
    replaced = apps.get_model("audits", "Override").objects.exclude(requested_through="").exclude(requested_by=None)
    replaced.update(first_approved_by=F("requested_by"))
    replaced.update(requested_by=None, requester_role="")


class Migration(migrations.Migration):
    dependencies = [("audits", "0004_one_answer")]

    operations = [
        migrations.RunPython(keep_blocking, migrations.RunPython.noop),
        migrations.RunPython(restore_requesters, migrations.RunPython.noop),
    ]

from collections import defaultdict

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Avg


def split_uploads(apps: Apps, _editor: object) -> None:
    """Uploads with no branch shared one row. Each trace's title, by default its folder's name, now names a folder."""
    runs, branches = apps.get_model("audits", "Run").objects, apps.get_model("audits", "Branch").objects
    files, current = apps.get_model("audits", "BranchFile").objects, apps.get_model("audits", "CurrentFinding").objects
    for pk, title, trace_id in set(runs.filter(branch="").values_list("trace", "trace__title", "trace__trace_id")):
        runs.filter(trace=pk, branch="").update(folder=title or trace_id)

    for shared in list(branches.filter(name="", folder="")):
        shared.folder, shared.listing = shared.latest_run.folder, None
        shared.save(update_fields=["folder", "listing"])
        for name in set(shared.files.values_list("file__run__folder", flat=True)):
            own = files.filter(branch=shared, file__run__folder=name)
            if name != shared.folder:
                latest = own.latest("sent_at", "file").file.run
                folder = branches.create(project_id=shared.project_id, folder=name, latest_run=latest)
                current.filter(file__in=own).update(branch=folder)
                own.update(branch=folder)
        for folder in branches.filter(project=shared.project_id, name=""):
            mean = folder.files.aggregate(mean=Avg("score"))["mean"]
            branches.filter(pk=folder.pk).update(score=None if mean is None else int(mean + 0.5))

    unforgiven: dict[int, dict[str, str]] = defaultdict(dict)
    arrivals = current.filter(branch__name="").exclude(change="persistent")
    for file, fingerprint, change in arrivals.values_list("file", "fingerprint", "change"):
        unforgiven[file][fingerprint[:1] + fingerprint[8:]] = change or "new"  # without the path's digits
    for file, names in unforgiven.items():
        files.filter(pk=file).update(unforgiven=names)

    for assignment in apps.get_model("audits", "Assignment").objects.all():
        having = runs.filter(trace__project=assignment.project_id, findings__fingerprint=assignment.fingerprint)
        folders = sorted(set(having.values_list("folder", flat=True))) or [""]
        for name in folders:  # it showed in all of them
            assignment.folder = name
            assignment.save()
            assignment.pk = None


class Migration(migrations.Migration):
    dependencies = [("audits", "0006_folders")]

    operations = [migrations.RunPython(split_uploads, migrations.RunPython.noop)]

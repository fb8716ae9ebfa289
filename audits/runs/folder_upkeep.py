"""Renaming a project's folder, and taking one out of its totals. Its traces stay, as history."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from audits.models import Answer, Assignment, Branch, Override, Run
from audits.runs.folders import unused_name
from studio.audit_log import trail
from studio.projects.access import Actor, lock_project, require_role
from studio.projects.models import Project, Role


@transaction.atomic
def rename_folder(actor: Actor, project: Project, name: str, new_name: str) -> None:
    _take_hold(actor, project, name)
    if unused_name(new_name, _names_in(project) - {name}) != new_name:
        raise ValidationError(f"This project has a folder named “{new_name}” already.")
    _relabel(project, name, new_name)
    trail.append(actor, project, "FolderRenamed", f"Renamed the folder “{name}” to “{new_name}”.")


@transaction.atomic
def remove_folder(actor: Actor, project: Project, name: str, reason: str) -> None:
    """Its history gets another name, so that a later folder of this name inherits none of its decisions."""
    _take_hold(actor, project, name).delete()
    _relabel(project, name, unused_name(f"{name[:150]}, removed {timezone.localdate()}", _names_in(project)))
    trail.append(actor, project, "FolderRemoved", f"Removed the folder “{name}”.", reason)


def _take_hold(actor: Actor, project: Project, name: str) -> Branch:
    require_role(actor, project, Role.PRODUCT_OWNER)
    lock_project(project)
    if (folder := project.branches.filter(name="", folder=name).first()) is None:
        raise ValidationError(f"This project has no folder named “{name}”.")
    if Run.objects.filter(trace__project=project, folder=name, finished_at=None).exists():
        raise ValidationError("An audit of this folder is under way. Try again when it has ended.")
    return folder


def _names_in(project: Project) -> set[str]:
    return set(Run.objects.filter(trace__project=project).values_list("folder", flat=True).distinct())


def _relabel(project: Project, name: str, new_name: str) -> None:
    Run.objects.filter(trace__project=project, folder=name).update(folder=new_name)
    for model in (Branch, Assignment, Override, Answer):
        model.objects.filter(project=project, folder=name).update(folder=new_name)

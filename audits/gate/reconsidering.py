"""Refreshes stored verdicts after an override or an answer."""

from collections.abc import Iterable, Sequence

from django.db.models import Q
from django.db.models.functions import Substr

from audits.analysis.baseline import PATH_DIGITS
from audits.analysis.decisions import Mark
from audits.analysis.unread import NOT_AUDITED
from audits.gate.branches.standing import rejudge_files_of
from audits.gate.listing import relist
from audits.models import AuditedFile, BranchFile, Run, StoredFinding
from audits.signals import gate_changed
from studio.projects.models import Project
from studio.timeline.events import announce_change

BATCH_SIZE = 400


def reconsider(project: Project, marks: Sequence[Mark], trace_keys: Iterable[int | None] = ()) -> None:
    """Refreshes the lists, branches, open pages and releases that have these findings. The project is locked."""
    runs = Run.objects.filter(pk__in=_runs_with(project, marks)).select_related("trace__project__tenant")
    keys = set(filter(None, trace_keys))
    for run in runs:
        rejudge_files_of(run)
        keys.add(run.trace_id)
    for trace in project.traces.filter(pk__in=keys):
        relist(trace)
        announce_change(trace.timeline_id)
    gate_changed.send(Run, project=project)


def _runs_with(project: Project, marks: Sequence[Mark]) -> set[int]:
    """The runs behind a trace's or a branch's current verdict that may have one of these findings."""
    is_current = Q(run__in=project.traces.values("latest_run"))
    is_current |= Q(run__in=BranchFile.objects.filter(branch__project=project).values("file__run"))
    # A decision follows its finding into a renamed file, where the fingerprint starts differently.
    findings = StoredFinding.objects.filter(is_current).alias(tail=Substr("fingerprint", PATH_DIGITS.stop + 1))
    files = AuditedFile.objects.filter(is_current)
    keys: set[int] = set()
    for start in range(0, len(marks), BATCH_SIZE):
        batch = marks[start : start + BATCH_SIZE]
        tails = [mark.fingerprint[PATH_DIGITS.stop :] for mark in batch]
        keys.update(findings.filter(tail__in=tails).values_list("run", flat=True))
        # These have no stored finding: a file that was not read, and what the profile leaves out.
        unread = [mark for mark in batch if mark.rule_id == NOT_AUDITED]
        unstored = Q(path__in=[it.path for it in unread]) | Q(
            digest__in=[it.file_digest for it in unread], digest__gt=""
        )
        unstored |= Q(run__profile="minimal", path__in=[mark.path for mark in batch])
        keys.update(files.filter(unstored).values_list("run", flat=True))
    return keys

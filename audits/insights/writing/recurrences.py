"""Raises an alert when a template's fault gets into files in one trace after another.

A fault that merely stays is no news. It comes back when a trace has it in a file that was free of it: a new page on
the same layout, a new document from the same template, or a file in which it had been mended.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from audits.analysis.insights.facts import Fault, FileFacts
from audits.analysis.insights.library import Library, Template
from audits.analysis.insights.scope import was_checked
from audits.analysis.insights.themes import title_of
from audits.engine.findings import FileStatus, Severity
from audits.engine.workspace import digest
from audits.gate.insight_settings import settings_of
from audits.insights.models import Recurrence
from audits.models import Run

BATCH_SIZE = 500
EVENTS_PER_RUN = 5
ON_TARGET = None


@dataclass
class Sighting:
    template: Template
    fault: Fault
    paths: set[str] = field(default_factory=set)


def note_recurrences(run: Run, files: Sequence[FileFacts], taken: set[str]) -> None:
    project, library = run.trace.project, Library(files, settings_of(run))
    sightings = _sightings(library)
    known = {it.key: it for it in Recurrence.objects.filter(project=project)}
    by_path = {file.path: file for file in files}
    changed, alerts = [], []
    for key in sorted({*known, *sightings}):
        recurrence = known.get(key) or _first(run, key, sightings[key])
        before, paths = recurrence.files, sightings[key].paths if key in sightings else set()
        recurrence.files = _files_after(run, recurrence, paths, by_path, taken)
        if recurrence.files == before:
            continue
        is_back = not paths <= before.keys() and run.trace_id not in recurrence.trace_ids
        if is_back:
            recurrence.trace_ids.append(run.trace_id)
            recurrence.run, recurrence.came_back_at = run, run.created_at
        enough = recurrence.trace_count >= library.settings.thresholds.recurring_traces
        recurrence.is_alert = enough and bool(recurrence.files)
        changed.append(recurrence)
        if is_back and recurrence.is_alert:
            alerts.append(recurrence)
    _save(changed)
    for recurrence in sorted(alerts, key=lambda it: -len(it.files))[:EVENTS_PER_RUN]:
        _announce(run, recurrence)


def _sightings(library: Library) -> dict[str, Sighting]:
    """One file is enough here: the sharing may lie in other traces."""
    sightings: dict[str, Sighting] = {}
    for placed in library.faults:
        file, fault = placed.file, placed.fault
        if template := placed.template or library.suspect(file, fault):
            key = digest("\n".join([template.id, fault.rule_id, fault.inherited_from or "", fault.element]).encode())
            sightings.setdefault(key, Sighting(template, fault)).paths.update((file.path, *fault.reaches))
    return sightings


def _first(run: Run, key: str, sighting: Sighting) -> Recurrence:
    return Recurrence(
        project=run.trace.project,
        key=key,
        template_id=sighting.template.id,
        template_name=sighting.template.name,
        rule_id=sighting.fault.rule_id,
        severity=sighting.fault.severity.value,
        run=run,
        came_back_at=run.created_at,
    )


def _files_after(
    run: Run, recurrence: Recurrence, seen_in: set[str], files: dict[str, FileFacts], taken: set[str]
) -> dict[str, int | None]:
    """A side branch mends only what it brought, or each other branch would seem to bring the fault back.

    `taken` are the files whose state on the branch now comes from this run.
    """
    owner = ON_TARGET if run.branch in ("", run.trace.project.target_branch) else run.trace_id
    severity = Severity(recurrence.severity)

    def is_free(path: str) -> bool:
        if file := files.get(path):
            # A layout's fault is reported in the layout, so a page that was audited without it never has it.
            holders = {path, *(it for it in file.uses if it in recurrence.files)}
            is_checked = file.status == FileStatus.AUDITED and was_checked(file.scope, recurrence.rule_id, severity)
            return is_checked and holders <= taken
        return bool(run.branch) and run.covers(path)  # it was deleted

    before = recurrence.files
    after = {path: held_by for path, held_by in before.items() if held_by != owner or not is_free(path)}
    if owner is ON_TARGET:
        after |= dict.fromkeys(seen_in, ON_TARGET)
        is_mended = ON_TARGET in before.values() and ON_TARGET not in after.values()
        return {} if is_mended else after
    return dict.fromkeys(seen_in, owner) | after


def _save(recurrences: list[Recurrence]) -> None:
    fields = ["files", "trace_ids", "is_alert", "run", "came_back_at"]
    Recurrence.objects.bulk_create(
        recurrences, BATCH_SIZE, update_conflicts=True, update_fields=fields, unique_fields=["project", "key"]
    )


def _announce(run: Run, recurrence: Recurrence) -> None:
    run.record(
        "TemplateFaultRecurred",
        f"{title_of(recurrence.rule_id)} It has come through {recurrence.template_name} "
        f"in {recurrence.trace_count} traces now. Fix it there.",
        template=recurrence.template_name,
        ruleId=recurrence.rule_id,
        traces=recurrence.trace_count,
    )

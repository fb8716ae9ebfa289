"""The findings behind a cell, a pattern or a template: picked by the very code that counted them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import msgspec
from django.db.models import Prefetch, Q

from audits.analysis.insights.heatmap import OTHERS, CriterionColumns, RuleColumns, file_rows, folder_rows
from audits.analysis.insights.library import Library, Placed, Template
from audits.analysis.insights.themes import theme_of
from audits.engine.findings import Severity
from audits.insights.filters import Filters
from audits.insights.reading.rollups import Rollups
from audits.insights.reading.summary import current_states, key_of
from audits.insights.weeks import WEEK, start_of
from audits.models import Run, StoredFinding
from audits.shared.remembering import remembered
from studio.projects.models import Project

AUTHORS = "none"  # in place of a template: what no template holds


class Selection(NamedTuple):
    row: str = ""  # a row of the map of files
    folder: str = ""  # a row of the map of folders
    rule: str = ""
    criterion: str = ""
    theme: str = ""
    template: str = ""
    week: date | None = None


class Found(msgspec.Struct, order=True, gc=False):
    rank: int
    rule_id: str
    path: str
    file_id: int
    fingerprint: str
    template: Template | None = None


class Selected(NamedTuple):
    found: list[Found]
    file_count: int
    templates: Counter[tuple[Project, Template]]  # two projects may each have one of the same name


def select(rollups: Sequence[Rollups], filters: Filters, selection: Selection) -> Selected:
    def work_out() -> Selected:
        owned = [(rollup.project, it) for rollup in rollups for it in _found_in(rollup, filters, selection)]
        found = sorted(it for _, it in owned)
        templates = Counter((project, it.template) for project, it in owned if it.template)
        return Selected(found, len({it.file_id for it in found}), templates)

    return remembered(("selected", [key_of(rollup, filters) for rollup in rollups], selection), work_out)


def stored(found: Sequence[Found]) -> list[StoredFinding]:
    """Not asked for by fingerprint: that index would bring up each one in every earlier run."""
    runs = Run.objects.select_related("trace__project__tenant")
    rows = (
        StoredFinding.objects.filter(
            file__in={it.file_id for it in found},
            rule_id__in={it.rule_id for it in found},
        )
        .select_related("file")
        .prefetch_related(Prefetch("run", runs))
    )
    by_name = {(row.file_id, row.fingerprint): row for row in rows}
    picked = [by_name[name] for it in found if (name := (it.file_id, it.fingerprint)) in by_name]
    of_one_fault = groupby(picked, key=attrgetter("rule_id", "file_id"))
    return [row for _, same in of_one_fault for row in sorted(same, key=attrgetter("number"))]


def _found_in(rollup: Rollups, filters: Filters, selection: Selection) -> Iterator[Found]:
    states = current_states(rollup, filters)
    if selection.week:
        close = start_of(selection.week + WEEK)
        states = rollup.files.filter(Q(until=None) | Q(until__gte=close), since__lt=close)
        states = replace(filters, weeks=None).narrow(states)
    rows = [
        (rollup.facts_of(part, packed), file_id)
        for part, packed, file_id in states.values_list("rollup", "packed_facts", "file")
    ]
    file_ids = {file.path: file_id for file, file_id in rows}
    library = Library([file for file, _ in rows], rollup.insight_settings, filters.severity)
    ranks, faults = list(Severity), library.faults
    for test in _tests(library, selection):
        faults = list(filter(test, faults))
    for placed in faults:
        fault, path = placed.fault, placed.file.path
        for fingerprint in fault.fingerprints:
            yield Found(ranks.index(fault.severity), fault.rule_id, path, file_ids[path], fingerprint, placed.template)


def _tests(library: Library, selection: Selection) -> Iterator[Callable[[Placed], bool]]:
    files, severity = library.files, library.severity
    if key := selection.row or selection.folder:
        rows = (file_rows if selection.row else folder_rows)(files, severity)
        paths = {file.path for row in rows if row.band.key == key for file in row.files}
        paths = {key.removeprefix("file:")} if key.startswith("file:") else paths
        yield lambda it: it.file.path in paths
    if selection.rule == OTHERS:
        columns = RuleColumns(files, severity)
        yield lambda it: OTHERS in columns.holding(it.fault)
    elif selection.rule:
        yield lambda it: it.fault.rule_id == selection.rule
    if selection.criterion:
        yield lambda it: selection.criterion in CriterionColumns.holding(it.fault)
    if selection.theme:
        yield lambda it: theme_of(it.fault.rule_id) == selection.theme
    if selection.template:
        yield lambda it: (it.template.id if it.template else AUTHORS) == selection.template

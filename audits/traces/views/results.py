"""The tabs of a finished run: its findings of each kind, and its files."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Case, Count, Max, Min, Q, QuerySet, TextField, Value, When
from django.db.models.fields.json import KT
from django.http import QueryDict

from audits.analysis.insights.themes import title_of
from audits.engine.findings import FileStatus
from audits.gate.ruling import Ruling, findings_now
from audits.models import FindingKind, Run, StoredFinding
from audits.shared.lookup import report_of
from audits.shared.remembering import remembered
from audits.shared.tabs import Tab
from audits.traces.finding_list import BLOCKING, FILES_TAB, FIXED_TAB, filters_from, listed_findings
from audits.traces.finding_state import Shown, as_shown

PAGE_SIZE = 100
CAUSES_SHOWN = 8
PROBLEM_FILES_SHOWN = 10
FILE_COUNTS = {
    "all": Count("pk"),
    "problems": Count("pk", filter=~Q(status=FileStatus.AUDITED)),
    "unread": Count("pk", filter=~Q(unreadable="")),
    "pdfs": Count("pk", filter=Q(ui_type="pdf")),
    "unchecked": Count("pk", filter=~Q(not_checked=[])),
}

Result = TypeVar("Result")


class Cause(NamedTuple):
    name: str
    total: int
    place: str | None  # None where it is written in several, as a class is


class Group(NamedTuple):
    title: str
    key: str  # what selects all of it
    total: int  # on all pages
    rows: list[Shown]
    causes: list[Cause]


def results_context(run: Run, ruling: Ruling, query: QueryDict) -> dict[str, Any]:
    filters = filters_from(query)
    chosen = filters.cleaned_data
    tab = chosen.get("tab") or FindingKind.VIOLATION
    sizes = _kept(run, ruling, "sizes", lambda: _sizes(run, ruling))
    files = _kept(run, ruling, "files", lambda: run.files.aggregate(**FILE_COUNTS))
    problem_files = run.files.exclude(status=FileStatus.AUDITED).order_by("status", "path")
    unreadable = run.files.exclude(unreadable="").order_by("path")
    context = {
        "filters": filters,
        "chosen": chosen,
        "tab": tab,
        "tabs": [
            *(Tab(it, it.label, sizes[it]) for it in FindingKind),
            *([Tab(FIXED_TAB, "Fixed", ruling.delta.fixed)] if ruling.baseline and ruling.delta else []),
            Tab(FILES_TAB, "Files", files["all"]),
        ],
        "tab_size": sizes[tab],
        "review_count": sizes[FindingKind.NEEDS_REVIEW],
        "problem_files": [
            (it, ruling.files[it.path]) for it in problem_files[: min(files["problems"], PROBLEM_FILES_SHOWN)]
        ],
        "left_out": _left_out(ruling),
        "more_problem_files": max(0, files["problems"] - PROBLEM_FILES_SHOWN),
        "unreadable_files": unreadable[:PROBLEM_FILES_SHOWN] if files["unread"] else [],
        "unreadable_count": files["unread"],
        "has_pdfs": bool(files["pdfs"]),
        "unchecked_count": files["unchecked"],
    }
    if tab == FIXED_TAB:
        page = Paginator(report_of(run).fixed, PAGE_SIZE).get_page(query.get("page"))
        return context | {"page": page, "fixed": [(it, title_of(it.rule_id)) for it in page]}
    if tab == FILES_TAB:
        return context | _files(run, ruling, chosen.get("file"), query)
    return context | _grouped(run, ruling, chosen, query)


def _kept(run: Run, ruling: Ruling, what: object, work_out: Callable[[], Result]) -> Result:
    """A finished run's rows never change, so what is counted from them holds until a decision moves a finding."""
    return remembered(("results", run.pk, run.created_at, ruling.moved, what), work_out)


def _sizes(run: Run, ruling: Ruling) -> Counter[str]:
    return Counter({kind.value: findings_now(run, ruling, kind).count() for kind in FindingKind})


def _files(run: Run, ruling: Ruling, only: str | None, query: QueryDict) -> dict[str, Any]:
    """Lowest score first, as the scores are now."""
    paths = [path for path in ruling.files if not only or path == only]
    paths.sort(key=lambda path: (-1 if (score := ruling.files[path].score) is None else score, path))
    page: Page[Any] = Paginator(paths, PAGE_SIZE).get_page(query.get("page"))
    files = {it.path: it for it in run.files.filter(path__in=list(page)).select_related("view")}
    carried = set(run.inputs.filter(path__in=list(page), is_carried_over=True).values_list("path", flat=True))
    page.object_list = [files[path] for path in page]
    return {"page": page, "files": [(it, ruling.files[it.path]) for it in page], "carried": carried}


def _left_out(ruling: Ruling) -> list[tuple[str, list[str], int]]:
    """Each reason, with its first paths and how many more it has."""
    by_reason: dict[str, list[str]] = defaultdict(list)
    for path, reason in ruling.left_out.items():
        by_reason[reason].append(path)
    return [(why, paths[:PAGE_SIZE], max(0, len(paths) - PAGE_SIZE)) for why, paths in by_reason.items()]


def _grouped(run: Run, ruling: Ruling, chosen: dict[str, str], query: QueryDict) -> dict[str, Any]:
    findings, by_file = listed_findings(run, ruling, chosen), chosen.get("group") == "file"
    listing = (chosen, list(ruling.blocking) if chosen.get("change") == BLOCKING else None)
    totals, numbers = _kept(run, ruling, listing, lambda: _listed(findings, by_file))
    page: Page[Any] = Paginator(numbers, PAGE_SIZE).get_page(query.get("page"))
    on_page = {it.number: it for it in run.findings.filter(number__in=list(page)).select_related("file")}
    page.object_list = [on_page[number] for number in page]

    def key_of(finding: StoredFinding) -> tuple[str, ...]:
        return (finding.file.path,) if by_file else (finding.severity, finding.rule_id)

    groups = []
    for key, members in groupby(as_shown(run, ruling, page), lambda it: key_of(it.finding)):
        rows = list(members)
        has_causes = not by_file and any(it.finding.details.cause_at for it in rows)
        count_causes = partial(_causes, findings, key)
        causes = _kept(run, ruling, (listing, key), count_causes) if has_causes else []
        groups.append(Group(key[0] if by_file else title_of(key[-1]), " ".join(key), totals[key], rows, causes))
    return {"page": page, "groups": groups, "by_file": by_file}


def _listed(findings: QuerySet[StoredFinding], by_file: bool) -> tuple[dict[tuple[str, ...], int], list[int]]:
    """The size of each group, and the findings' numbers in the list's order."""
    keys = ["file__path"] if by_file else ["severity", "rule_id"]
    totals = {tuple(key): total for *key, total in findings.values_list(*keys).annotate(Count("pk"))}
    ordered = findings.order_by(*(["file__path", "line"] if by_file else []), "number")
    return totals, list(ordered.values_list("number", flat=True))


def _causes(findings: QuerySet[StoredFinding], group: tuple[str, ...]) -> list[Cause]:
    """Those that several findings share, the most common first."""
    place = Case(When(data__causeAt=None, then=Value("")), default=KT("data__causeAt"), output_field=TextField())
    by_cause = (
        findings.filter(severity=group[0], rule_id=group[1]).exclude(data__cause=None).values_list(KT("data__cause"))
    )
    rows = by_cause.annotate(total=Count("pk"), first=Min(place), last=Max(place)).filter(total__gt=1)
    most = rows.order_by("-total", "first")[:CAUSES_SHOWN]
    return [Cause(name, total, first if first and first == last else None) for name, total, first, last in most if name]

"""The tabs of a finished run: its findings of each kind, and its files."""

from collections import Counter
from itertools import groupby
from typing import Any, NamedTuple

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count, F, Q, QuerySet
from django.http import QueryDict

from audits.engine.findings import FileStatus, Severity
from audits.models import FindingKind, Run, StoredFinding
from audits.views.wording import rule_title

PAGE_SIZE = 100
PROBLEM_FILES_SHOWN = 10
FILES_TAB = "files"


class FindingFilters(forms.Form):
    tab = forms.ChoiceField(required=False, choices=[*FindingKind.choices, (FILES_TAB, "")], widget=forms.HiddenInput)
    file = forms.CharField(required=False, widget=forms.HiddenInput)
    q = forms.CharField(label="Search", required=False, widget=forms.SearchInput)
    severity = forms.ChoiceField(
        required=False, choices=[("", "Any"), *((it.value, it.value.capitalize()) for it in Severity)]
    )
    group = forms.ChoiceField(label="Group by", required=False, choices=[("", "Rule"), ("file", "File")])


class Tab(NamedTuple):
    key: str
    label: str
    size: int


class Group(NamedTuple):
    title: str
    total: int  # on all pages
    findings: list[StoredFinding]


def results_context(run: Run, query: QueryDict) -> dict[str, Any]:
    filters = FindingFilters(query)
    filters.is_valid()  # a value that is not valid is left out
    chosen = filters.cleaned_data
    tab = chosen.get("tab") or FindingKind.VIOLATION
    sizes = Counter(dict(run.findings.values_list("kind").annotate(Count("pk"))))
    problem_files = run.files.exclude(status=FileStatus.AUDITED).order_by("status", "path")
    context = {
        "filters": filters,
        "chosen": chosen,
        "tab": tab,
        "tabs": [*(Tab(it, it.label, sizes[it]) for it in FindingKind), Tab(FILES_TAB, "Files", run.files.count())],
        "tab_size": sizes[tab],
        "review_count": sizes[FindingKind.NEEDS_REVIEW],
        "problem_files": problem_files[:PROBLEM_FILES_SHOWN],
        "more_problem_files": max(0, problem_files.count() - PROBLEM_FILES_SHOWN),
        "unchecked_count": run.files.exclude(not_checked=[]).count(),
    }
    if tab == FILES_TAB:
        worst_first = run.files.order_by(F("score").asc(nulls_first=True), "path")
        return context | {"page": Paginator(worst_first, PAGE_SIZE).get_page(query.get("page"))}
    return context | _grouped(_matching(run.findings.filter(kind=tab), chosen), chosen.get("group") == "file", query)


def _matching(findings: QuerySet[StoredFinding], chosen: dict[str, str]) -> QuerySet[StoredFinding]:
    if severity := chosen.get("severity"):
        findings = findings.filter(severity=severity)
    if path := chosen.get("file"):
        findings = findings.filter(file__path=path)
    if words := chosen.get("q"):
        findings = findings.filter(
            Q(file__path__icontains=words) | Q(rule_id__icontains=words) | Q(data__message__icontains=words)
        )
    return findings


def _grouped(findings: QuerySet[StoredFinding], by_file: bool, query: QueryDict) -> dict[str, Any]:
    keys = ["file__path"] if by_file else ["severity", "rule_id"]
    totals = {tuple(key): total for *key, total in findings.values_list(*keys).annotate(Count("pk"))}
    ordered = findings.select_related("file").order_by(*(["file__path", "line"] if by_file else []), "number")
    page = Paginator(ordered, PAGE_SIZE).get_page(query.get("page"))
    groups = [
        Group(key[0] if by_file else rule_title(key[-1]), totals[key], list(members))
        for key, members in groupby(page, lambda it: (it.file.path,) if by_file else (it.severity, it.rule_id))
    ]
    return {"page": page, "groups": groups, "by_file": by_file}

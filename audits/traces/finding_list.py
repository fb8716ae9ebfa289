"""Filters a run's findings, for its page, bulk actions and the API."""

from typing import get_args

from django import forms
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Concat
from django.http import QueryDict

from audits.engine.findings import Change, Severity
from audits.engine.rules.wcag import criterion_in
from audits.gate.ruling import Ruling, findings_now
from audits.models import FindingKind, Run, StoredFinding
from studio.phrases import plain_word

FILES_TAB = "files"
FIXED_TAB = "fixed"
BLOCKING = "blocking"


class FindingFilters(forms.Form):
    tab = forms.ChoiceField(
        required=False, choices=[*FindingKind.choices, (FIXED_TAB, ""), (FILES_TAB, "")], widget=forms.HiddenInput
    )
    file = forms.CharField(required=False, widget=forms.HiddenInput)
    cause = forms.CharField(required=False, widget=forms.HiddenInput)
    q = forms.CharField(label="Search", required=False, widget=forms.SearchInput)
    severity = forms.ChoiceField(
        required=False, choices=[("", "Any"), *((it.value, it.value.capitalize()) for it in Severity)]
    )
    change = forms.ChoiceField(
        label="Show",
        required=False,
        choices=[("", "All"), (BLOCKING, "Blocking"), *((it, plain_word(it).capitalize()) for it in get_args(Change))],
    )
    group = forms.ChoiceField(label="Group by", required=False, choices=[("", "Rule"), ("file", "File")])


def findings_in_groups(run: Run, ruling: Ruling, query: QueryDict, keys: list[str]) -> QuerySet[StoredFinding]:
    """All that these groups hold under the list's filters, on whichever page."""
    chosen = filters_from(query).cleaned_data
    findings = listed_findings(run, ruling, chosen)
    if chosen.get("group") == "file":
        return findings.filter(file__path__in=keys)
    return findings.alias(key=Concat("severity", Value(" "), "rule_id")).filter(key__in=keys)


def filters_from(query: QueryDict) -> FindingFilters:
    filters = FindingFilters(query)
    filters.is_valid()  # a value that is not valid is left out
    return filters


def listed_findings(run: Run, ruling: Ruling, chosen: dict[str, str]) -> QuerySet[StoredFinding]:
    findings = _matching(findings_now(run, ruling, chosen.get("tab") or FindingKind.VIOLATION), chosen)
    return _blocking(findings, ruling) if chosen.get("change") == BLOCKING else findings


def _blocking(findings: QuerySet[StoredFinding], ruling: Ruling) -> QuerySet[StoredFinding]:
    return findings.filter(fingerprint__in=list(ruling.blocking))


def _matching(findings: QuerySet[StoredFinding], chosen: dict[str, str]) -> QuerySet[StoredFinding]:
    if severity := chosen.get("severity"):
        findings = findings.filter(severity=severity)
    if (change := chosen.get("change")) and change != BLOCKING:
        findings = findings.filter(change=change)
    if path := chosen.get("file"):
        findings = findings.filter(file__path=path)
    if number := criterion_in(chosen.get("q", "")):
        findings = findings.filter(Q(data__wcag__icontains=f'"{number}"') | Q(file__path__contains=number))
    elif words := chosen.get("q"):
        findings = findings.filter(
            Q(file__path__icontains=words) | Q(rule_id__icontains=words) | Q(data__message__icontains=words)
        )
    if cause := chosen.get("cause"):
        findings = findings.filter(data__cause=cause)
    return findings

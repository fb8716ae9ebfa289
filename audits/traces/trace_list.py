"""Filters the list of traces, for its page, the API and search."""

import re
from collections.abc import Iterable

from django import forms
from django.db import connection
from django.db.models import Q, QuerySet

from audits.gate.listing import UNMERGEABLE, having
from audits.gate.standing import HELD
from audits.models import Status, Trace
from audits.shared.forms import ProjectFilterForm

MAX_CHARACTERS = 200
MAX_WORDS = 8


OF_TRACE = ("trace_id", "title")
OF_RUN = ("latest_run__branch", "latest_run__commit", "latest_run__environment")


def terms_of(words: str) -> list[str]:
    return words[:MAX_CHARACTERS].replace("\0", " ").split()[:MAX_WORDS]


def traces_matching(traces: QuerySet[Trace], terms: list[str]) -> QuerySet[Trace]:
    for term in terms:
        # One condition over both tables could use the index of neither.
        own, of_run = (Trace.objects.filter(in_any(names, term)).values("pk") for names in (OF_TRACE, OF_RUN))
        traces = traces.filter(pk__in=own.union(of_run, all=True))
    return traces


def in_any(names: Iterable[str], term: str) -> Q:
    lookup = "icontains"
    if connection.vendor == "sqlite" and not term.isascii():  # its LIKE knows the case of A to Z only
        lookup, term = "iregex", re.escape(term)
    return Q(*((f"{name}__{lookup}", term) for name in names), _connector=Q.OR)


class TraceFilters(ProjectFilterForm):
    q = forms.CharField(label="Search", required=False, widget=forms.SearchInput)
    status = forms.ChoiceField(
        required=False, choices=[("", "Any status"), (UNMERGEABLE, "Not passing"), *Status.choices, (HELD, "On hold")]
    )
    field_order = ["q", "project"]

    def narrow(self, traces: QuerySet[Trace]) -> QuerySet[Trace]:
        if not self.is_valid():
            return traces.none()
        if words := self.cleaned_data["q"]:
            traces = traces_matching(traces, terms_of(words))
        if key := self.cleaned_data["project"]:
            traces = traces.filter(project=self.projects[key])
        if status := self.cleaned_data["status"]:
            traces = traces.filter(having(status))
        return traces

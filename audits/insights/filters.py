from dataclasses import dataclass, fields
from datetime import date

from django import forms
from django.db.models import QuerySet

from audits.analysis.insights.scope import FORMAT_NAMES
from audits.engine.findings import Severity
from audits.insights.models import FileState
from audits.insights.weeks import last_weeks, start_of

PERIODS = {1: "This week", 4: "Last 4 weeks", 12: "Last 12 weeks", 26: "Last 26 weeks", 52: "Last 52 weeks"}
NO_BRANCH = "~"  # git allows it in no branch's name


@dataclass(frozen=True)
class Filters:
    branch: str = ""
    source: str = ""  # an uploaded folder
    environment: str = ""
    format: str = ""
    severity: Severity | None = None
    weeks: int | None = None

    @property
    def first_week(self) -> date:
        return last_weeks(self.weeks)[0] if self.weeks else date.min

    def in_words(self) -> list[str]:
        chosen = {
            "Branch": "none" if self.branch == NO_BRANCH else self.branch,
            "Folder": self.source,
            "Environment": self.environment,
            "Format": FORMAT_NAMES.get(self.format),
            "Severity": self.severity,
            "Audited": self.weeks and PERIODS[self.weeks].lower(),
        }
        return [f"{name}: {value}" for name, value in chosen.items() if value]

    def narrow(self, states: QuerySet[FileState]) -> QuerySet[FileState]:
        if self.format:
            states = states.filter(ui_type=self.format)
        return states.filter(since__gte=start_of(self.first_week)) if self.weeks else states


class FilterForm(forms.Form):
    branch = forms.CharField(required=False, max_length=255, widget=forms.Select)
    source = forms.CharField(label="Folder", required=False, max_length=255, strip=False, widget=forms.Select)
    environment = forms.CharField(required=False, max_length=100, widget=forms.Select)
    format = forms.ChoiceField(required=False, choices=[("", "Any"), *FORMAT_NAMES.items()])
    severity = forms.TypedChoiceField(
        required=False,
        coerce=Severity,
        empty_value=None,
        choices=[("", "Any"), *((it.value, it.value.capitalize()) for it in Severity)],
    )
    weeks = forms.TypedChoiceField(
        label="Audited", required=False, coerce=int, empty_value=None, choices=[("", "Any time"), *PERIODS.items()]
    )

    def chosen(self) -> Filters:
        """A value that is not valid is left out, and the form says so."""
        self.is_valid()
        return Filters(
            **{it.name: self.cleaned_data[it.name] for it in fields(Filters) if it.name in self.cleaned_data}
        )

    def offer(self, name: str, choices: dict[str, str]) -> None:
        value = self.cleaned_data.get(name, "")
        self.fields[name].widget.choices = list((choices | {value: choices.get(value, value)}).items())


class PageForm(FilterForm):
    measure = forms.ChoiceField(label="Show", required=False, choices=[("", "Counts"), ("rate", "Rate per file")])

    @property
    def per_file(self) -> bool:
        return self.cleaned_data.get("measure") == "rate"

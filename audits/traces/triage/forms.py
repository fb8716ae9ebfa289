from typing import Any

from django import forms
from django.http import QueryDict

from audits.models import Run
from studio.projects.access import possible_owners
from studio.projects.models import Project
from studio.web.forms import DayField, NoteField

MODULES_OFFERED = 500


class AnswerForm(forms.Form):
    verdict = forms.ChoiceField(
        label="What did you find?", widget=forms.RadioSelect, choices=[("pass", "It passes"), ("fail", "It fails")]
    )
    note = NoteField(label="How did you check?")


class OwnerForm(forms.Form):
    owner = forms.ChoiceField()
    due = DayField(label="Due (optional)", required=False)

    def __init__(self, *args: Any, project: Project, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["owner"] = forms.ModelChoiceField(possible_owners(project), required=False, empty_label="Nobody")


class NoteForm(forms.Form):
    text = NoteField(label="Note")
    module = forms.CharField(label="About", required=False)

    def __init__(self, data: QueryDict | None = None, *, run: Run) -> None:
        super().__init__(data, auto_id="note-%s")
        modules = run.files.order_by("module_id").values_list("module_id", "module_id").distinct()[:MODULES_OFFERED]
        self.fields["module"].widget = forms.Select(choices=[("", "The whole trace"), *modules])

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict


class FormRenderer(TemplatesSetting):
    form_template_name = "design/form.html"
    field_template_name = "design/field.html"


class NoteField(forms.CharField):
    """A few sentences."""

    def __init__(self, *, label: str, help_text: str = "", required: bool = True) -> None:
        widget = forms.Textarea({"rows": 3})
        super().__init__(label=label, help_text=help_text, required=required, max_length=2000, widget=widget)

    def to_python(self, value: str | None) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date", "max": "9000-12-31"}, format="%Y-%m-%d")
    default_validators = [MaxValueValidator(date(9000, 12, 31))]


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """What the block refuses becomes the form's error."""
    try:
        yield
    except ValidationError as error:
        form.add_error(None, error)


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        messages.error(request, error.messages[0])

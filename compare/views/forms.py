import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec
from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.datastructures import MultiValueDict
from msgspec.structs import replace

from compare.engine.decoding import LEGACY
from compare.engine.options import Options, Tolerance, split_names
from compare.runs.errors import Refused
from compare.runs.library import incoming
from compare.runs.submit import Chosen

LISTS = ("key", "ignore", "group_by", "focus")
SETTLED_BY_FILE = ("", "As the file shows")
ENCODINGS = [
    (name.lower(), f"{name} ({use})")
    for name, use in zip(LEGACY, ("Western", "Central European", "Cyrillic", "Japanese", "Chinese"), strict=True)
]


class Question(NamedTuple):
    setting: str
    text: str
    answers: Sequence[tuple[str, str]]


QUESTIONS = {
    it.setting: it
    for it in (
        Question(
            "dates",
            "Which day is 03/04/2026?",
            [("day-first", "3 April (day first)"), ("month-first", "March 4 (month first)")],
        ),
        Question(
            "decimal",
            "Which mark stands before the decimals?",
            [("point", "A point: 1,234.5"), ("comma", "A comma: 1.234,5")],
        ),
        Question("encoding", "In which encoding was the file saved?", ENCODINGS),
    )
}


def _text(label: str, help_text: str, max_length: int = 2000) -> forms.CharField:
    return forms.CharField(label=label, help_text=help_text, required=False, max_length=max_length)


class ComparisonForm(forms.Form):
    """The files are plain inputs of the page: `source`, `source_upload`, `targets` and `target_uploads`."""

    title = _text("Title", "Else the source’s name", 200)
    key = _text("Key columns", "Else one is inferred")
    tolerance = _text("Tolerance", "Such as 0.01 or 0.5%", 50)
    ignore = _text("Columns to ignore", "Separated by commas")
    group_by = _text("Totals by group", "Columns to group by")
    focus = _text("Focus", "Columns, keys or words")
    mapping = _text("Column mapping", "Such as client=customer")
    dates = forms.ChoiceField(
        label="Order of dates",
        help_text="For 03/04/2026",
        required=False,
        choices=[SETTLED_BY_FILE, ("day-first", "Day first"), ("month-first", "Month first")],
    )
    decimal = forms.ChoiceField(
        label="Decimal mark",
        help_text="For 1.234",
        required=False,
        choices=[SETTLED_BY_FILE, ("point", "Point"), ("comma", "Comma")],
    )
    encoding = forms.ChoiceField(
        label="Encoding",
        help_text="For text that is not Unicode",
        required=False,
        choices=[SETTLED_BY_FILE, *ENCODINGS],
    )

    @staticmethod
    def initial_from(options: Options) -> dict[str, Any]:
        initial: dict[str, Any] = {name: joined(getattr(options, name)) for name in LISTS}
        initial["mapping"] = joined(f"{old}={new}" for old, new in options.mapping.items())
        return initial | {name: getattr(options, name) for name in ("tolerance", "dates", "decimal", "encoding")}

    def clean_tolerance(self) -> str:
        try:
            Tolerance.parse(self.cleaned_data["tolerance"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error
        return self.cleaned_data["tolerance"]

    def clean_mapping(self) -> dict[str, str]:
        pairs = [[name.strip() for name in it.split("=", 1)] for it in split_names(self.cleaned_data["mapping"])]
        if not all(len(pair) == 2 and all(pair) for pair in pairs):
            raise forms.ValidationError("Give the source’s name, then =, then the target’s name.")
        return dict(pairs)

    def options(self, earlier: Options) -> Options:
        """Those that the form has no field for stay as they were."""
        given = self.cleaned_data
        options = replace(
            earlier,
            **{name: split_names(given[name]) for name in LISTS},
            tolerance=given["tolerance"],
            mapping=given["mapping"],
            dates=given["dates"] or None,
            decimal=given["decimal"] or None,
            encoding=given["encoding"],
        )
        try:
            return msgspec.convert(msgspec.to_builtins(options), Options)
        except msgspec.ValidationError as error:
            raise Refused(f"An option is not valid: {error}") from error


def chosen_files(
    picked: MultiValueDict[str, Any], uploads: MultiValueDict[str, UploadedFile]
) -> tuple[Chosen, Sequence[Chosen]]:
    """An uploaded source goes before a picked one."""
    upload = uploads.get("source_upload")
    if not (source := incoming(upload) if isinstance(upload, UploadedFile) else picked.get("source")):
        raise Refused("Choose a source, or upload one.")
    return source, [*picked.getlist("targets"), *map(incoming, uploads.getlist("target_uploads"))]


def joined(names: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(names)
    return line.getvalue()

from typing import Any

import msgspec
import yaml
from django import forms

from audits.engine.sites.request import MAX_PAGES, SiteRequest, Step, origin_of
from audits.runs.request import RunRequest
from audits.shared.forms import ProjectChoiceForm
from audits.traces.views.new_audit_form import PROFILES
from studio.files.errors import UploadRefused

MAX_CREDENTIAL_LENGTH = 1_000_000


class SecretTextarea(forms.Textarea):
    """What was typed is never sent back."""

    def __init__(self, rows: int) -> None:
        super().__init__({"rows": rows, "spellcheck": "false", "autocomplete": "off", "class": "mono"})

    def format_value(self, value: Any) -> None:
        return None


def _secret(label: str, help_text: str, rows: int) -> forms.CharField:
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=MAX_CREDENTIAL_LENGTH, widget=SecretTextarea(rows)
    )


class SiteForm(ProjectChoiceForm):
    urls = forms.CharField(
        label="URLs",
        help_text="Pages or sitemaps, one to a line.",
        widget=forms.Textarea({"rows": 3, "spellcheck": "false", "class": "mono"}),
    )
    crawl = forms.BooleanField(label="Follow links within the site", required=False)
    viewports = forms.MultipleChoiceField(
        label="Screen sizes",
        choices=[("desktop", "Desktop, 1280 by 800"), ("mobile", "Mobile, 375 by 667")],
        initial=["desktop"],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one."},
    )
    max_pages = forms.IntegerField(label="Most pages", initial=50, min_value=1, max_value=MAX_PAGES)
    rate = forms.FloatField(label="Most pages a second", initial=2, min_value=0.1, max_value=50)
    headers = _secret("Headers", "One to a line, as Name: value. They go only to the origins of the URLs above.", 2)
    storage_state = _secret("Storage state", "Cookies and local storage, as the JSON that Playwright saves.", 3)
    steps = _secret("Steps", "A YAML list of click, fill (with value) and wait, taken on each URL above.", 4)
    title = forms.CharField(required=False, max_length=200)
    profile = forms.ChoiceField(label="Report", required=False, choices=PROFILES)
    environment = forms.CharField(required=False, max_length=100)

    def clean_headers(self) -> dict[str, str]:
        lines = [line.partition(":") for line in self.cleaned_data["headers"].splitlines() if line.strip()]
        if not all(name.strip() and colon for name, colon, _ in lines):
            raise forms.ValidationError("Write each as Name: value.")
        return {name.strip(): value.strip() for name, _, value in lines}

    def clean_storage_state(self) -> dict[str, Any] | None:
        text = self.cleaned_data["storage_state"]
        try:
            return msgspec.json.decode(text, type=dict[str, Any]) if text else None
        except (msgspec.DecodeError, RecursionError) as error:
            raise forms.ValidationError("This is not a JSON object. Paste the whole file.") from error

    def clean_steps(self) -> list[Step]:
        # The parsers' own messages quote the text, which may hold a password.
        try:
            return msgspec.convert(yaml.safe_load(self.cleaned_data["steps"]) or [], list[Step])
        except (yaml.YAMLError, ValueError, msgspec.ValidationError, RecursionError) as error:
            raise forms.ValidationError(
                "Write a list in which each step is one of click, fill and wait. Put selectors and values in quotes."
            ) from error

    def run_request(self) -> RunRequest:
        data = self.cleaned_data
        urls = data["urls"].split()
        fields = {name: data[name] for name in ("crawl", "rate", "viewports", "headers", "steps")}
        fields |= {"urls": urls, "maxPages": data["max_pages"], "storageState": data["storage_state"]}
        try:
            site = msgspec.convert(fields, SiteRequest)
        except msgspec.ValidationError as error:
            raise UploadRefused(f"There are too many URLs or steps: {error}") from error
        return RunRequest(
            title=data["title"] or (origin_of(urls[0]) or "").partition("://")[2][:200],
            profile=data["profile"] or "moderate",
            environment=data["environment"],
            site=site,
        )

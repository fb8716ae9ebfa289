"""The page that removes files or pages from a trace. Those that a new version merely omits carry over."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from audits.live_sites.versions import pages_of
from audits.runs.submit import remove_files
from audits.runs.versions import own_inputs
from audits.shared.lookup import get_run, get_trace
from studio.files.errors import UploadRefused
from studio.projects.access import require_role, signed_in
from studio.projects.models import Role
from studio.web.forms import NoteField, posted

FILES_OFFERED = 500


class RemovalForm(forms.Form):
    reason = NoteField(label="Reason", help_text="It goes into the audit trail, with your name.")
    paths = forms.MultipleChoiceField()  # last, since the list can be long to tab through

    def __init__(self, *args: Any, paths: list[str], noun: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["paths"] = forms.MultipleChoiceField(
            label=f"{noun.capitalize()}s to remove",
            choices=[(path, path) for path in paths],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": f"Choose at least one {noun}."},
        )


def show(request: HttpRequest, **trace_key: str) -> HttpResponse:
    trace = get_trace(signed_in(request), **trace_key)
    require_role(signed_in(request), trace.project, Role.DEVELOPER)
    run, chosen = get_run(trace), request.GET.get("file", "")
    if run.is_of_urls:
        noun, paths = "page", pages_of(trace)
    else:
        inputs = sorted(own_inputs(run), key=lambda it: (not it.is_target, it.path))  # audited first
        noun, paths = "file", [it.path for it in inputs]
    paths.sort(key=lambda path: path != chosen)
    form = RemovalForm(posted(request), paths=paths[:FILES_OFFERED], noun=noun, initial={"paths": [chosen]})
    if form.is_valid():
        try:
            remove_files(signed_in(request), trace, **form.cleaned_data)
            return redirect(trace)
        except UploadRefused as refusal:
            form.add_error(None, str(refusal))
    advice = f"Remove a {noun} only if it is no longer part of the work. The others are audited again, as a new run."
    if run.is_of_urls:
        advice += " A page that a crawl or a sitemap still leads to comes back."
    if len(paths) > FILES_OFFERED:
        advice += f" These are the first {FILES_OFFERED}. For another, choose Remove beside it on the Files tab."
    context = {
        "form": form,
        "heading": f"Remove {noun}s",
        "advice": advice,
        "origin": trace,
        "verb": "Remove and audit",
    }
    return render(request, "design/form_page.html", context)

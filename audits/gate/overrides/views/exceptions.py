from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from audits.analysis.yaml_nodes import MAX_BYTES, SettingError
from audits.gate.overrides.exceptions_file import FILE_NAME, export_exceptions, import_exceptions
from audits.models import OverrideState
from studio.phrases import counted
from studio.projects.access import get_project, require_role, signed_in
from studio.projects.models import Role
from studio.web.downloads import attachment
from studio.web.forms import posted


class ImportForm(forms.Form):
    file = forms.FileField(label=FILE_NAME, widget=forms.FileInput({"accept": ".yaml,.yml"}))


@require_safe
def export(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    return attachment(
        export_exceptions(get_project(signed_in(request), tenant, project)), FILE_NAME, "application/yaml"
    )


def upload(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    user = signed_in(request)
    chosen = get_project(user, tenant, project)
    require_role(user, chosen, Role.DEVELOPER)
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            overrides, skipped = import_exceptions(user, chosen, form.cleaned_data["file"].read(MAX_BYTES + 1))
        except SettingError as error:
            form.add_error(None, f"{error} Nothing was imported.")
        else:
            left_out = f" Left out {skipped} that had expired or were here already." if skipped else ""
            messages.success(request, f"Imported {counted(len(overrides), 'exception')}.{left_out}")
            state = overrides[0].state if overrides else OverrideState.APPROVED
            return redirect(reverse("overrides", query={"project": chosen.key, "state": state}))
    return render(request, "overrides/import.html", {"form": form, "project": chosen})

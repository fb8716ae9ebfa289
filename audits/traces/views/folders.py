"""A project's uploaded folders, under its settings."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from audits.runs.folder_upkeep import remove_folder, rename_folder
from audits.runs.folders import LONGEST_NAME
from audits.runs.request import ONE_LINE
from studio.projects.access import get_project, has_role, require_role, signed_in
from studio.projects.models import Role
from studio.web.forms import NoteField, posted

RENAMING = "Later uploads of the whole folder are known by this name."
REMOVING = (
    "Its files leave Insights, reports and their owners’ lists, and its trend is lost. "
    "Its traces stay, and your own files are not touched."
)


class RenameForm(forms.Form):
    new_name = forms.RegexField(ONE_LINE, label="Name", max_length=LONGEST_NAME, strip=True)


class RemoveForm(forms.Form):
    reason = NoteField(label="Reason", help_text="It goes into the audit trail, with your name.")


@require_safe
def show(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    shown = get_project(signed_in(request), tenant, project)
    folders = shown.branches.filter(name="").annotate(file_count=Count("files")).order_by("folder")
    context = {
        "project": shown,
        "folders": folders.select_related("latest_run__trace__project__tenant"),
        "may_change": has_role(signed_in(request), shown, Role.PRODUCT_OWNER),
    }
    return render(request, "projects/folders.html", context)


def change(request: HttpRequest, tenant: str, project: str, folder_id: int, removes: bool = False) -> HttpResponse:
    user = signed_in(request)
    shown = get_project(user, tenant, project)
    require_role(user, shown, Role.PRODUCT_OWNER)
    name = get_object_or_404(shown.branches, name="", pk=folder_id).folder
    form = RemoveForm(posted(request)) if removes else RenameForm(posted(request), initial={"new_name": name})
    if form.is_valid():
        try:
            if removes:
                remove_folder(user, shown, name, form.cleaned_data["reason"])
            else:
                rename_folder(user, shown, name, form.cleaned_data["new_name"])
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            messages.success(request, f"{'Removed' if removes else 'Renamed'} “{name}”.")
            return redirect("folders", tenant, project)
    verb, advice = ("Remove", REMOVING) if removes else ("Rename", RENAMING)
    context = {"form": form, "heading": f"{verb} the folder “{name}”", "advice": advice, "verb": verb}
    return render(request, "design/form_page.html", context)

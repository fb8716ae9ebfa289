from pathlib import Path
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import capfirst
from django.views.decorators.http import require_safe

from audits.analysis.policy.standards import STANDARDS
from audits.analysis.yaml_nodes import SettingError
from audits.engine.config import CONFIG_NAME
from audits.gate.judging import policy_of
from audits.gate.policies.choices import choices_form
from audits.gate.policies.editing import save_policy, try_policy
from audits.gate.policy_sources import file_source, kept_sources
from audits.gate.settings_files import trusted_files
from audits.shared.lookup import get_run, get_trace
from studio.projects.access import administers, get_project, require_admin, signed_in
from studio.projects.models import Project, Tenant
from studio.web.forms import posted, refusals_on

EXAMPLE = Path(__file__).with_name("example.yaml")
SAVED = "The policy is saved. It judges the runs that start from now on."


class YamlField(forms.CharField):
    def to_python(self, value: str | None) -> str:
        return (value or "").replace("\r\n", "\n")  # not stripped, so that line numbers hold


class PolicyForm(forms.Form):
    text = YamlField(
        label="Policy, in YAML",
        required=False,
        widget=forms.Textarea({"rows": 12, "spellcheck": "false", "class": "mono", "wrap": "off"}),
    )
    why = forms.CharField(label="Why it changes (optional)", required=False, max_length=500)
    based_on = YamlField(required=False, widget=forms.HiddenInput)


def edit(request: HttpRequest, tenant: str, project: str, of_tenant: bool = False) -> HttpResponse:
    user = signed_in(request)
    chosen = get_project(user, tenant, project)
    owner: Project | Tenant = chosen.tenant if of_tenant else chosen
    if request.method == "POST":
        require_admin(user, owner)
    is_chosen = "choose" in request.POST
    choices = choices_form(request.POST if is_chosen else None, owner)
    if choices.is_valid():
        with refusals_on(choices):
            based_on = YamlField().to_python(request.POST.get("based_on"))
            save_policy(user, owner, choices.edited_text(), based_on)
            messages.success(request, SAVED)
            return redirect("gate-settings", tenant, project) if request.POST["choose"] else redirect(request.path)
    form = PolicyForm(None if is_chosen else posted(request), initial={"text": owner.policy, "based_on": owner.policy})
    context: dict[str, Any] = {}
    if form.is_valid():
        with refusals_on(form):
            try:
                if "save" in request.POST:
                    save_policy(user, owner, **form.cleaned_data)
                    messages.success(request, SAVED)
                    return redirect(request.path)
                context = {"trials": try_policy(user, owner, form.cleaned_data["text"]), "is_tried": True}
            except SettingError as error:
                form.add_error("text", capfirst(str(error)))
    context |= {
        "project": chosen,
        "owner": owner,
        "of_tenant": of_tenant,
        "form": form,
        "choices": choices,
        "example": EXAMPLE.read_text("utf-8"),
        "may_edit": administers(user, owner),
        "file": file_source(content) if (content := trusted_files(chosen).get(CONFIG_NAME)) else None,
    }
    return render(request, "policies/editor.html", context)


@require_safe
def of_run(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    run = get_run(get_trace(signed_in(request), **trace_key), number)
    context = {
        "run": run,
        "sources": kept_sources(run),
        "rules": policy_of(run).rules,
        "standard": STANDARDS[run.standard],
    }
    return render(request, "policies/of_run.html", context)

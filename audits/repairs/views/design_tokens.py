from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from audits.engine.colours.tokens import read_tokens
from audits.repairs import palette
from studio.projects.access import get_project, has_role, require_role, signed_in
from studio.projects.models import Project, Role

MAX_TOKENS_LENGTH = 1_000_000
MAX_SUBSTITUTIONS_LENGTH = 100_000


class PaletteForm(forms.Form):
    design_tokens = forms.CharField(
        label="Tokens",
        help_text="A flat JSON map, W3C Design Tokens, or CSS custom properties.",
        required=False,
        max_length=MAX_TOKENS_LENGTH,
        widget=forms.Textarea({"rows": 10, "class": "mono", "spellcheck": "false"}),
    )
    substitutions = forms.CharField(
        label="Approved substitutions",
        help_text="One to a line, as #999999 -> #595959. Either side may be a token’s name.",
        required=False,
        max_length=MAX_SUBSTITUTIONS_LENGTH,
        widget=forms.Textarea({"rows": 10, "class": "mono", "spellcheck": "false"}),
    )

    def clean(self) -> dict[str, Any]:
        field = "design_tokens"
        try:
            if not self.errors:
                tokens = read_tokens(self.cleaned_data[field])
                field = "substitutions"
                self.cleaned_data[field] = palette.read_substitutions(self.cleaned_data[field], tokens)
        except ValueError as error:
            self.add_error(field, str(error))
        return self.cleaned_data


@require_safe
def show(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    return _page(request, get_project(signed_in(request), tenant, project))


@require_POST
def save(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    found = get_project(signed_in(request), tenant, project)
    require_role(signed_in(request), found, Role.ADMIN)
    form = PaletteForm(request.POST)
    if not form.is_valid():
        return _page(request, found, form)
    palette.save_palette(signed_in(request), found, **form.cleaned_data)
    messages.success(request, "Saved. Contrast fixes choose from these colours from now on.")
    return redirect("design-tokens", tenant, project)


def _page(request: HttpRequest, project: Project, form: PaletteForm | None = None) -> HttpResponse:
    saved = palette.palette_of(project)
    tokens = read_tokens(saved.design_tokens)
    initial = {
        "design_tokens": saved.design_tokens,
        "substitutions": palette.written_substitutions(saved.substitutions),
    }
    filters = {name: request.GET.get(name, "") for name in ("text", "background")}
    context = {
        "project": project,
        "form": form or PaletteForm(initial=initial),
        "substitutions": saved.substitutions.items(),
        "colour_count": len(tokens.colours),
        "matrix": palette.contrast_matrix(tokens, filters["text"], filters["background"]),
        "filters": filters,
        "is_admin": has_role(signed_in(request), project, Role.ADMIN),
    }
    return render(request, "repairs/design_tokens.html", context)

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from studio.accounts.creation import create_project
from studio.accounts.forms import ProjectForm
from studio.projects.access import administered_tenants, signed_in


def new_project(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    tenants = administered_tenants(user)
    if not tenants.exists():
        raise PermissionDenied("Only an organisation's admin can create projects.")
    form = ProjectForm(request.POST if request.method == "POST" else None, tenants=tenants)
    if form.is_valid():
        try:
            project = create_project(user, **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error.messages[0])
        else:
            messages.success(request, f"{project} is ready for its first audit.")
            return redirect(reverse("new-audit", query={"project": project.key}))
    return render(request, "projects/new.html", {"form": form})

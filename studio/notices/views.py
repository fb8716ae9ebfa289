from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from studio.projects.access import signed_in


@require_POST
def dismiss(request: HttpRequest, notice_id: int) -> HttpResponse:
    get_object_or_404(signed_in(request).notices, pk=notice_id).delete()
    return redirect("home")

from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from compare.models import Comparison
from compare.runs.lookup import comparisons_of, is_replaced, targets_of
from studio.projects.access import projects_of, signed_in
from studio.projects.models import Role

PER_PAGE = 25
SAVED_SHOWN = 50


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    projects = list(projects_of(user))
    chosen = next((it for it in projects if it.key == request.GET.get("project")), None)
    project = chosen or (projects[0] if len(projects) == 1 else None)
    comparisons = comparisons_of(user).filter(project=project) if project else comparisons_of(user)
    page = Paginator(comparisons, PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "projects": projects,
        "project": project,
        "writable": set(projects_of(user, Role.DEVELOPER)),
        "page": page,
        "rows": [
            (it, Counter(target.outcome for target in targets_of(it)).most_common(), _has_replaced(it)) for it in page
        ],
        "saved": comparisons.exclude(saved_as="").prefetch_related(None).order_by("saved_as")[:SAVED_SHOWN],
    }
    return render(request, "compare/list.html", context)


def _has_replaced(comparison: Comparison) -> bool:
    return is_replaced(comparison.source, comparison) or any(it.is_replaced for it in targets_of(comparison))

"""What the 403 page needs in order to say whom to ask."""

from typing import Any

from django import template

from studio.projects.access import people_with, projects_of, role_of
from studio.projects.models import Role

register = template.Library()

ADMINS_NAMED = 5


@register.simple_tag(takes_context=True)
def membership(context: template.Context) -> dict[str, Any] | None:
    """The reader's role in the project that the address names, and its admins. Nothing, unless they may see it."""
    request = context.get("request")
    if not (request and request.resolver_match and request.user.is_authenticated):
        return None
    named = request.resolver_match.kwargs
    project = projects_of(request.user).filter(tenant__slug=named.get("tenant"), slug=named.get("project")).first()
    if project is None:
        return None
    admins = people_with(project, Role.ADMIN).exclude(pk=request.user.pk)[:ADMINS_NAMED]
    return {"project": project, "role": role_of(request.user, project), "admins": admins}

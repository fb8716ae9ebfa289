"""Addresses that keep the filters."""

from urllib.parse import urlencode

from django.urls import reverse

from audits.insights.filters import Filters
from studio.projects.models import Project


def with_filters(address: str, filters: Filters, **more: str) -> str:
    query = urlencode({name: value for name, value in (vars(filters) | more).items() if value})
    return f"{address}?{query}" if query else address


def project_address(project: Project, name: str = "project-insights") -> str:
    return reverse(name, args=[project.tenant.slug, project.slug])

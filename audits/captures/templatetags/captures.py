"""Filters and tags for transcripts and source excerpts."""

from typing import Any

from django import template

from audits.captures.transcripts import lacks_name
from audits.engine.findings import Excerpt

register = template.Library()
register.filter(lacks_name)


@register.inclusion_tag("captures/parts/excerpt.html")
def source_excerpt(excerpt: Excerpt, line: int | None) -> dict[str, Any]:
    text, start, end = excerpt.text, excerpt.start, excerpt.start + excerpt.length
    return {"line": line, "before": text[:start], "marked": text[start:end], "after": text[end:]}

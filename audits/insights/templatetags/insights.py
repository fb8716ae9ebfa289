from django import template

from audits.analysis.insights.scope import format_name
from audits.analysis.insights.themes import title_of

register = template.Library()
register.filter(format_name)
register.filter("rule_title", title_of)


@register.filter
def signed(change: int | None) -> str:
    return "–" if change is None else f"{change:+}".replace("-", "−") if change else "0"


@register.filter
def pairs(counts: dict[str, int]) -> list[tuple[str, int]]:
    """A template's `counts.items` would look up an author who is called "items"."""
    return list(counts.items())

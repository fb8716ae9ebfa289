import re
from collections.abc import Iterable
from decimal import Decimal
from urllib.parse import urlencode

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from compare.engine.evidence import Citation
from compare.engine.manifest import kind_of
from compare.exports.lines import LEVELS
from studio.web.templatetags.design import icon

register = template.Library()

FLAG = re.compile(r" \(--(?:key|encoding)\)|: --(?:dates|decimal|encoding) [\w -]+(?=\.)")
# Each has a shape and a word as well as a colour.
LOOKS = {
    "queued": ("plain", "clock", "Waiting"),
    "running": ("info", "clock", "Running"),
    "same": ("good", "check", "No difference"),
    "consistent": ("good", "check", "No contradiction"),
    "unfinished": ("plain", "question", "Partly checked"),
    "revoked": ("plain", "stop", "Revoked"),
    "differs": ("bad", "warning", "Differs"),
    "partial": ("warn", "question", "Could not tell"),
    "failed": ("odd", "question", "Failed"),
    "cancelled": ("plain", "stop", "Cancelled"),
    "agrees": ("good", "check", "Agrees"),
    "contradicts": ("bad", "stop", "Contradicts"),
    "unverifiable": ("plain", "question", "Not checked"),
    "would-agrees": ("good", "check", "Would agree"),
    "would-contradicts": ("bad", "stop", "Would contradict"),
    "would-unverifiable": ("plain", "question", "Too close to call"),
}


@register.simple_tag
def outcome_badge(outcome: str) -> SafeString:
    tone, shape, words = LOOKS[outcome]
    return format_html('<span class="badge tone-{}">{}{}</span>', tone, icon(shape), words)


@register.inclusion_tag("compare/banner.html")
def outcome_banner(outcome: str, text: str) -> dict[str, str]:
    tone, shape, words = LOOKS[outcome]
    return {"tone": tone, "shape": shape, "heading": words, "text": without_flags(text.removeprefix(f"{words}. "))}


@register.simple_tag(takes_context=True)
def place_url(context: template.Context, file_id: str, **place: object) -> str:
    query = urlencode({name: value for name, value in place.items() if value})
    return f"{context['comparison'].get_absolute_url()}files/{file_id}/?{query}#cited"


@register.simple_tag(takes_context=True)
def cite(context: template.Context, citation: Citation, with_role: bool = True) -> SafeString:
    url = place_url(context, citation.file_id, sheet=citation.sheet, cell=citation.cell, passage=citation.passage)
    role = "Source" if citation.file_id == context["comparison"].source.reference else "Target"
    is_whole_file = kind_of(citation.sheet or "") == "tabular"  # a CSV's one table has the file's name
    place = citation.cell if is_whole_file else citation.place
    return format_html('<a class="citation" href="{}">{}{}</a>', url, f"{role}: " * with_role, place)


@register.filter
def distinct_places(citations: Iterable[Citation]) -> list[Citation]:
    """Sentences on one line would give several links that read alike."""
    first: dict[tuple[str, str], Citation] = {}
    for citation in citations:
        first.setdefault((citation.file_id, citation.place), citation)
    return list(first.values())


@register.filter
def without_flags(message: str) -> str:
    """The engine's messages name the command's flags, which a page has controls for."""
    return FLAG.sub("", message).replace("with --map", "in the column mapping")


@register.filter
def level(name: str) -> str:
    return LEVELS[name].capitalize()


@register.filter
def grouped(figure: str) -> str:
    return format(Decimal(figure), ",f").replace("-", "−")

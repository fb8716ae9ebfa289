"""The design system's small parts. They are built in, so templates need no {% load %}."""

import re
from datetime import datetime, timedelta

from django import template
from django.templatetags.static import static
from django.utils import formats, timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from studio.phrases import plain_word

register = template.Library()
register.filter(plain_word)

CODE = re.compile(r"(`[^`]+`|</?[A-Za-z][^<>]*>)")
# Each state has a shape and a word as well as a colour.
TONE_AND_ICON = {
    "passed": ("good", "check"),
    "warned": ("warn", "warning"),
    "blocked": ("bad", "stop"),
    "incomplete": ("odd", "question"),
    "pending": ("info", "clock"),
    "override": ("info", "key"),
    "held": ("bad", "lock"),
    "requested": ("warn", "clock"),
    "approved": ("good", "check"),
    "declined": ("plain", "stop"),
    "revoked": ("plain", "stop"),
    "expired": ("plain", "clock"),
    "unsigned": ("warn", "person"),
    "exempt": ("plain", "info"),
    "critical": ("bad", "stop"),
    "moderate": ("warn", "warning"),
    "low": ("info", "info"),
    "audited": ("plain", "check"),
    "partial": ("warn", "warning"),
    "failed": ("odd", "question"),
}


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name)


@register.filter
def tone(state: str) -> str:
    return f"tone-{TONE_AND_ICON[state][0]}"


@register.simple_tag
def state_icon(state: str) -> SafeString:
    return icon(TONE_AND_ICON[state][1])


@register.simple_tag
def badge(state: str, words: str = "") -> SafeString:
    return format_html(
        '<span class="badge {}">{}{}</span>', tone(state), state_icon(state), (words or plain_word(state)).capitalize()
    )


@register.simple_tag
def ago(moment: datetime) -> SafeString:
    recent = timezone.now() - moment < timedelta(minutes=1)
    words = "just now" if recent else f"{timesince(moment, depth=1)} ago"
    exact = formats.date_format(timezone.localtime(moment), "j M Y, H:i:s T")
    return format_html('<time datetime="{}" title="{}">{}</time>', moment.isoformat(), exact, words)


@register.filter
def with_code(text: str) -> SafeString:
    """Sets tags, and what stands between backticks, as code. All of it is escaped."""
    parts = CODE.split(text)
    pieces = (format_html("<code>{}</code>", it.strip("`")) if index % 2 else it for index, it in enumerate(parts))
    return format_html_join("", "{}", ([piece] for piece in pieces))


@register.filter
def as_heading(sentence: str) -> str:
    return sentence.removesuffix(".")

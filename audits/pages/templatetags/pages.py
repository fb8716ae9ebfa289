"""What other apps' pages show of views and sites."""

from typing import Any

from django import template

from audits.engine.findings import Excerpt
from audits.pages.models import RepairedTranscript
from audits.pages.transcripts import lacks_name
from audits.repairs.diffing import compare
from audits.repairs.models import RepairedFile
from audits.repairs.views.cards import Change

register = template.Library()
register.filter(lacks_name)


@register.inclusion_tag("pages/parts/transcript_change.html")
def transcript_change(file: RepairedFile) -> dict[str, Any]:
    transcript = RepairedTranscript.objects.filter(file=file).first()
    change = transcript and Change(file.path, compare(transcript.before, transcript.after))
    return {"transcript": transcript, "change": change}


@register.inclusion_tag("pages/parts/excerpt.html")
def source_excerpt(excerpt: Excerpt, line: int | None) -> dict[str, Any]:
    text, start, end = excerpt.text, excerpt.start, excerpt.start + excerpt.length
    return {"line": line, "before": text[:start], "marked": text[start:end], "after": text[end:]}

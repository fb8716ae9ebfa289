"""Words that the terminal, Markdown and pages share."""

from collections.abc import Sequence

from audits.analysis.gate import DOCUMENT_SEVERITIES, Ground
from audits.analysis.report import RemediationDelta
from audits.engine.documents.formats import ENDINGS


def sentence_of(reasons: Sequence[str]) -> str:
    text = ", ".join(reasons)
    return f"{text[:1].upper()}{text[1:]}."


def severity_name(severity: str, ui_type: str) -> str:
    return DOCUMENT_SEVERITIES[severity] if ui_type in ENDINGS else severity


def deciding_line(ground: Ground) -> str | None:
    return f"`{ground.rule}` ({ground.origin})" if ground.rule else None


def changes_in_words(delta: RemediationDelta) -> str:
    return f"{delta.new} new, {delta.regressed} regressed, {delta.persistent} persistent, {delta.fixed} fixed"


def unreadable_in_words(cause: str) -> str:
    return f"Assistive technology cannot read this document, so it scores at most 24. {cause[:1].upper()}{cause[1:]}"

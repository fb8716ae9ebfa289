"""What the model adds to the pages of a trace and a review: nothing, while it is off and has written nothing."""

from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from audits.ai_drafts.describing import obstacle_to_drafting
from audits.ai_drafts.marks import accepted_descriptions, accepted_rewrites, model_written, usage_in
from audits.ai_drafts.rewriting.requests import rewritable_file, rewritable_files, rewrites_of
from audits.models import Run, StoredFinding
from audits.repairs.marks import Marks
from audits.repairs.models import ProposedFix
from audits.repairs.reviewing.groups import QuestionGroup
from studio.llm.asking import is_on, may_ask
from studio.llm.templatetags.model import model_badge
from studio.web.templatetags.design import icon

register = template.Library()

REWRITES_SHOWN = 3
STAGES = {
    "queued": ("plain", "clock", "Queued"),
    "writing": ("info", "clock", "The model is writing"),
    "auditing": ("info", "clock", "Being audited"),
    "waiting": ("warn", "person", "Waits for a person"),
    "accepted": ("good", "check", "Accepted"),
    "rejected": ("plain", "stop", "Rejected"),
    "outdated": ("plain", "clock", "Outdated"),
    "failed": ("odd", "question", "Failed"),
}


@register.simple_tag
def stage_badge(stage: str) -> SafeString:
    tone, shape, label = STAGES[stage]
    return format_html('<span class="badge tone-{}">{}{}</span>', tone, icon(shape), label)


@register.filter
def stage_name(stage: str) -> str:
    return STAGES[stage][2]


@register.simple_tag(takes_context=True)
def wording_mark(context: template.Context, fix: ProposedFix, words: str | None) -> str:
    """A badge, if the model drafted these words for the fix's image."""
    mark = _marks(context).on(fix, words) if words and fix.describes_image else None
    return model_badge(str(mark)) if mark else ""


@register.simple_tag(takes_context=True)
def file_mark(context: template.Context, path: str) -> str:
    """A badge for a repaired file that holds the model's words."""
    known: dict[Any, Any] = context.render_context.dicts[0]
    if model_written not in known:
        known[model_written] = model_written(context["run"])
    return model_badge("has model-written parts") if path in known[model_written] else ""


@register.simple_tag(takes_context=True)
def drafting(context: template.Context, group: QuestionGroup) -> dict[str, Any]:
    is_open = group.answer is None and bool(group.following)
    return {
        "draft": _marks(context).latest_draft(group.pictured, context["run"]) if is_open else None,
        "may_ask": is_on() and context["may_decide"] and not obstacle_to_drafting(group),
    }


@register.simple_tag(takes_context=True)
def may_rewrite(context: template.Context, finding: StoredFinding) -> bool:
    return _may_ask(context, finding.run) and bool(rewritable_file(finding.run, finding.file.path))


@register.simple_tag(takes_context=True)
def model_panel(context: template.Context, run: Run) -> str:
    parts: dict[str, Any] = {"may_ask": _may_ask(context, run) and rewritable_files(run).exists()}
    if run.trace.rewrites.values("pk").union(run.trace.descriptions.values("pk")).exists():
        usage = usage_in(run)
        parts |= {
            "accepted": list(accepted_rewrites(run)),
            "described": len(accepted_descriptions(run)),
            "rewrites": list(rewrites_of(run.trace).filter(run_number=run.number)[:REWRITES_SHOWN]),
            "usage": usage if usage.requests else None,
        }
    return render_to_string("ai_drafts/panel.html", parts | {"run": run}) if any(parts.values()) else ""


def _may_ask(context: template.Context, run: Run) -> bool:
    return run.trace.latest_run_id == run.pk and may_ask(context["user"], run.trace.project)


def _marks(context: template.Context) -> Marks:
    known: dict[Any, Any] = context.render_context.dicts[0]
    if Marks not in known:
        known[Marks] = Marks(context["trace"])
    return known[Marks]

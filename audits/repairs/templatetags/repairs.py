"""The parts that repairs add to other pages, and the small parts of their own."""

from typing import Any

from django import template
from django.db.models import Case, When
from django.utils.html import format_html
from django.utils.safestring import SafeString

from audits.analysis.insights.themes import title_of
from audits.gate.standing import standing_of
from audits.models import FindingKind, Run, StoredFinding
from audits.repairs.diffing import compare
from audits.repairs.library.variants import variants_for
from audits.repairs.models import OPEN_STATES, Decision, ProposedFix, RepairedFile, RepairedTranscript, Review
from audits.repairs.outcome import totals_of, verdict_of
from audits.repairs.planning.retries import MAX_FAILED_ATTEMPTS, open_loops, retries_of
from audits.repairs.reviewing.start import has_findings
from audits.repairs.views.cards import Change
from studio.projects.access import has_role
from studio.projects.models import Role
from studio.web.templatetags.design import icon

register = template.Library()

PLANS_SHOWN = 5
STATES = {
    "open": ("plain", "question", "Undecided"),
    "verifying": ("info", "clock", "Verifying"),
    "verified": ("good", "check", "Fix verified"),
    "applied": ("warn", "person", "Applied: check it"),
    "unverified": ("bad", "warning", "Not applied"),
    "regenerating": ("info", "retry", "Finding another fix"),
    "planned": ("odd", "person", "In a fix plan"),
    "ignored": ("warn", "warning", "Ignored"),
    "rejected": ("bad", "stop", "Rejected"),
    "issued": ("odd", "person", "Issued"),
    "accepted": ("info", "clock", "Accepted"),
    "resolved": ("good", "check", "Resolved"),
}
NOTED = {
    "accept": "accepted",
    "decorative": "marked it as decoration",
    "reject": "rejected",
    "ignore": "ignored",
    "regenerate": "asked for another way",
    "reopen": "reopened",
    "restart": "went back to the first proposal",
    "comment": "commented",
}
NEXT_ACTIONS = {
    "merge": "Merge",
    "review": "Check the fixes",
    "apply-fixes": "Apply the accepted fixes",
    "regenerate": "The author sends a new version",
    "fix": "Fix the findings, and send a new version",
    "resubmit": "Send the files again",
    "override": "Request an override",
    "escalate": "A person takes over",
    "review-loop": "Check the repeated runs",
}

register.filter("rule_title", title_of)
register.filter("has_findings", has_findings)


@register.filter
def noted(action: str) -> str:
    return NOTED[action]


@register.simple_tag
def repair_badge(state: str) -> SafeString:
    tone, shape, label = STATES[state]
    return format_html('<span class="badge tone-{}">{}{}</span>', tone, icon(shape), label)


@register.simple_tag(takes_context=True)
def fix_applied(context: template.Context, finding: StoredFinding) -> str:
    """A badge for a row in a list of findings. One query serves the whole list."""
    key = ("applied fixes", finding.run_id)
    known: dict[Any, Any] = context.render_context.dicts[0]
    if key not in known:
        applied = ProposedFix.objects.filter(review__run=finding.run_id, applied=True)
        known[key] = {it.finding_id: it.state for it in applied.only("finding", "decision", "applied", "not_compared")}
    return repair_badge(known[key][finding.pk]) if finding.pk in known[key] else ""


@register.inclusion_tag("repairs/panels/finding.html", takes_context=True)
def finding_fix(context: template.Context, finding: StoredFinding) -> dict[str, Any]:
    run = finding.run
    fix = ProposedFix.objects.filter(finding=finding).first()
    kind, _ = standing_of(run).ruling.moved.get(finding.fingerprint, (finding.kind, None))
    may_start = FindingKind.VIOLATION in (kind, finding.kind) and _may_start(context, run)
    return {"user": context["user"], "run": run, "finding": finding, "fix": fix, "may_start": may_start and not fix}


@register.inclusion_tag("repairs/panels/trace.html", takes_context=True)
def repairs_panel(context: template.Context, run: Run, swap: bool = False) -> dict[str, Any]:
    trace = run.trace
    is_latest = trace.latest_run_id == run.pk
    review = Review.objects.filter(run=run).select_related("outcome").first()
    retries = retries_of(run)
    plans = trace.fix_plans.all() if is_latest else trace.fix_plans.none()
    plans = plans.order_by(Case(When(state__in=OPEN_STATES, then=0), default=1), "number")
    may_start = review is None and has_findings(run) and _may_start(context, run)
    return {
        "user": context["user"],
        "trace": trace,
        "run": run,
        "swap": swap,
        "is_latest": is_latest,
        "review": review,
        "outcome": review and verdict_of(review),
        "requires_override": is_latest and trace.requires_override and not standing_of(run).approved,
        "totals": review and totals_of(review),
        "undecided": review.fixes.filter(decision=Decision.OPEN).count() if review else 0,
        "is_tied": trace.is_tied_to_commit(),
        "may_start": may_start,
        "has_work": review or may_start or plans.exists(),
        "plans": plans[:PLANS_SHOWN],
        "more_plans": max(0, plans.count() - PLANS_SHOWN),
        "offers": variants_for(run) if is_latest else {},
        "retries": retries,
        "next_action": retries and NEXT_ACTIONS[retries.next_action],
        "is_escalated": is_latest and retries and retries.failures > MAX_FAILED_ATTEMPTS,
        "loop": open_loops(trace).last() if trace.held_because else None,
        "may_act": has_role(context["user"], trace.project, Role.DEVELOPER),
        "may_unlock": has_role(context["user"], trace.project, Role.PRODUCT_OWNER),
    }


def _may_start(context: template.Context, run: Run) -> bool:
    is_fixable = run.trace.latest_run_id == run.pk and not run.is_of_urls
    return is_fixable and has_role(context["user"], run.trace.project, Role.DEVELOPER)


@register.inclusion_tag("repairs/parts/transcript_change.html")
def transcript_change(file: RepairedFile) -> dict[str, Any]:
    transcript = RepairedTranscript.objects.filter(file=file).first()
    change = transcript and Change(file.path, compare(transcript.before, transcript.after))
    return {"transcript": transcript, "change": change}

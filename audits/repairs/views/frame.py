"""What every tab of the Review page shares: the outcome, the progress and the tabs."""

from collections import Counter
from typing import Any

from django.db.models import Count
from django.http import HttpRequest

from audits.engine.documents.formats import ENDINGS
from audits.gate.standing import standing_of
from audits.repairs.models import Review
from audits.repairs.outcome import totals_of, verdict_of
from audits.repairs.reviewing.groups import open_question_count
from studio.projects.access import has_role, signed_in
from studio.projects.models import Role


def frame(request: HttpRequest, review: Review) -> dict[str, Any]:
    run, trace = review.run, review.run.trace
    fixes = review.fixes.order_by()
    decisions = Counter(dict(fixes.values_list("decision").annotate(Count("pk"))))
    totals = totals_of(review)
    error, may_act = review.error, has_role(signed_in(request), trace.project, Role.DEVELOPER)
    verdict = verdict_of(review)
    is_proposing = review.outcome is None and not decisions
    flags = f"{is_proposing:d}{bool(error):d}{review.is_current:d}"
    return {
        "trace": trace,
        "run": run,
        "review": review,
        "review_url": review.get_absolute_url(),
        "outcome": verdict,
        "ruling": standing_of(run).ruling,
        "error": error,
        "is_proposing": is_proposing,
        "is_tied": trace.is_tied_to_commit(),
        "offers_patch": bool(run.commit) or run.files.exclude(ui_type__in=ENDINGS).exists(),
        "may_act": may_act,
        "may_decide": may_act and review.is_current,
        "decisions": decisions,
        "totals": totals,
        "fix_count": decisions.total(),
        "question_count": open_question_count(review),
        "file_count": review.outcome.files.count() if review.outcome else 0,
        "plan_count": trace.fix_plans.count(),
        "version": f"{review.outcome_id}-{totals['stamps']}-{verdict.status}-{verdict.violations}-{flags}",
    }

"""Opening a review, and waking the engine for it."""

from audits.gate.standing import standing_of
from audits.models import Run
from audits.repairs.errors import Refused
from audits.repairs.locking import locked
from audits.repairs.models import FixMode, Review
from audits.repairs.planning.retries import count_attempt
from studio.jobs.dispatch import dispatch
from studio.jobs.models import JobState
from studio.projects.access import Actor, require_role
from studio.projects.models import Role


def start_review(actor: Actor, run: Run, fix_mode: str = FixMode.SUGGEST_ONLY) -> Review:
    """Asking again gives the same review, and tries once more if its verification failed."""
    require_role(actor, run.trace.project, Role.DEVELOPER)
    with locked(run.trace):
        if review := Review.objects.filter(run=run).first():
            verify_soon(review)
            return review
        if run.state != JobState.FINISHED:
            raise Refused(f"Run {run.number} has no results to fix.")
        if run.is_of_urls:
            raise Refused("A fix needs the source. Audit the site’s templates to get fixes.")
        require_latest(run)
        if not has_findings(run):
            raise Refused(f"Run {run.number} has no findings, so there is nothing to fix.")
        count_attempt(run)
        return open_review(run, fix_mode, actor)


def has_findings(run: Run) -> bool:
    """A person may have found that something fails since the run ended."""
    return bool(run.violations or standing_of(run).violations)


def open_review(run: Run, fix_mode: str, actor: Actor | None = None) -> Review:
    review = Review.objects.create(run=run, fix_mode=fix_mode)
    run.record("FixesRequested", f"Asked for fixes to run {run.number}, as {fix_mode}.", actor, fixMode=fix_mode)
    verify_soon(review)
    return review


def verify_soon(review: Review) -> None:
    """One verification at a time serves any number of decisions: as it ends, it starts the next if one is due."""
    under_way = review.verifications.filter(state__in=[JobState.QUEUED, JobState.RUNNING])
    if not review.is_settled and not under_way.exists():
        dispatch(review.verifications.create())


def require_latest(run: Run) -> None:
    if run.trace.latest_run_id != run.pk:
        raise Refused(f"The files have been sent again since run {run.number}. Open the trace’s latest run.")

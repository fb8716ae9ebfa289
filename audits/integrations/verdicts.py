"""The gate's answer for a commit, in the forges' terms."""

from typing import Any, NamedTuple

from django.db.models import F

from audits.gate.ruling import Ruling
from audits.gate.standing import HELD, Standing, standing_of
from audits.integrations.forges.base import CommitStatus, State
from audits.integrations.models import Check, Stage
from audits.models import Run, Status, Trace

REFUSALS: dict[str, State] = {Status.PENDING: "pending", Status.BLOCKED: "failure", HELD: "failure"}
NOTHING_RELEVANT = "The change reaches no page, template or document."
STRICTEST_FIRST = ("failure", "error", "pending", "success")


class Verdict(Standing):
    @property
    def state(self) -> State:
        return "success" if self.approved else REFUSALS.get(self.word, "error")


class Elsewhere(NamedTuple):
    commit: str
    verdict: Verdict


def decided_elsewhere(run: Run, check: Check | None) -> Elsewhere | None:
    """The newest commit may have no run, or uploaded files may have been audited since."""
    return Elsewhere(check.commit, verdict_on(check)) if check and check.run() != run else None


def verdict_on(check: Check) -> Verdict:
    return Verdict(*standing_of_check(check))


def on_standing_requested(trace: Trace, commit: str | None, **_signal: Any) -> Standing | None:
    return standing_of_check(check) if (check := Check.deciding(trace, commit)) else None


def standing_of_check(check: Check) -> Standing:
    if run := check.run():
        return standing_of(run)
    if check.stage == Stage.FETCHING:
        return Standing(Ruling.without_report(Status.PENDING, "The studio is fetching the files."))
    if check.stage == Stage.IRRELEVANT:
        trace = check.pull_request.trace
        # The note says what the studio could not see.
        ruling = Ruling.without_report(Status.WARNED if check.note else Status.PASSED, check.note or NOTHING_RELEVANT)
        return Standing(ruling, held_because=trace.held_because if trace else "")
    reason = check.note if check.stage == Stage.FAILED else "Its audit is no longer kept. Check it again."
    return Standing(Ruling.without_report(Status.INCOMPLETE, reason))


def strictest(check: Check, verdict: Verdict) -> tuple[Check, Verdict]:
    """Open pull requests with one commit share its status, so an override in one must not pass the others."""
    open_twins = check.twins().filter(pull_request__is_open=True, pull_request__head=F("pk")).order_by("pk")
    standing = [(it, verdict_on(it)) for it in open_twins]
    if not standing or (check.pull_request.is_open and check.pull_request.head_id == check.pk):
        standing.insert(0, (check, verdict))
    return min(standing, key=lambda it: STRICTEST_FIRST.index(it[1].state))


def status_for(check: Check, verdict: Verdict) -> CommitStatus:
    connection = check.pull_request.connection
    # A status belongs to the commit. Under one name, a pull request to some other branch could pass it for all.
    base = "" if check.base == connection.project.target_branch else f" ({check.base[:180]})"
    speaker, verdict = strictest(check, verdict)
    source = "" if speaker is check else f" in {speaker.pull_request}, which has the same commit"
    description = " ".join(f"{verdict.heading}{source}. {verdict.reason}".split())
    return CommitStatus(
        state=verdict.state, name=connection.status_name + base, description=description, url=link_for(check, verdict)
    )


def link_for(check: Check, verdict: Verdict) -> str:
    connection = check.pull_request.connection
    if verdict.run is None:
        return connection.studio_url + connection.get_absolute_url()
    trace = verdict.run.trace
    return connection.studio_url + (trace if trace.latest_run_id == verdict.run.pk else verdict.run).get_absolute_url()

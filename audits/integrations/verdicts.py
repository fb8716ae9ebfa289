"""How a commit stands now, and the status that says so."""

from typing import NamedTuple

from audits.gate.standing import Standing, standing_of, standing_of_check
from audits.integrations.forges.base import CommitStatus, State
from audits.integrations.models import Check, Stage
from audits.models import Run, Status
from studio.phrases import counted

NOTHING_RELEVANT = "The change reaches no page, template or document."


class Verdict(NamedTuple):
    state: State
    word: str  # one of the trace's statuses, or "held"
    reason: str
    run: Run | None = None
    standing: Standing | None = None

    @property
    def heading(self) -> str:
        return {"override": "Overridden", "pending": "Auditing"}.get(self.word, self.word.capitalize())


class Elsewhere(NamedTuple):
    commit: str
    verdict: Verdict


def decided_elsewhere(run: Run, check: Check | None) -> Elsewhere | None:
    """The newest commit may have no run, or uploaded files may have been audited since."""
    return Elsewhere(check.commit, verdict_on(check)) if check and check.run() != run else None


def verdict_on(check: Check) -> Verdict:
    if check.stage == Stage.FETCHING:
        return Verdict("pending", Status.PENDING, "The studio is fetching the files.")
    if check.stage == Stage.IRRELEVANT:
        if held_because := standing_of_check(check).held_because:
            return Verdict("failure", "held", held_because)
        return Verdict("success", Status.PASSED, f"{NOTHING_RELEVANT} {check.note}".strip())
    if check.stage == Stage.FAILED:
        return Verdict("error", Status.INCOMPLETE, check.note)
    if (run := check.run()) is None:
        return Verdict("error", Status.INCOMPLETE, "Its audit is no longer kept. Check it again.")
    if not run.has_ended:
        return Verdict("pending", Status.PENDING, "The studio is auditing the files.", run)
    standing = standing_of(run)
    if standing.held_because:
        return Verdict("failure", "held", standing.held_because, run, standing)
    state: State = "success" if standing.approved else "failure" if standing.status == Status.BLOCKED else "error"
    return Verdict(state, standing.status, _reason(standing), run, standing)


def status_for(check: Check, verdict: Verdict) -> CommitStatus:
    connection = check.pull_request.connection
    # A status belongs to the commit. Under one name, a pull request to some other branch could pass it for all.
    base = "" if check.base == connection.project.target_branch else f" ({check.base[:180]})"
    description = " ".join(f"{verdict.heading}. {verdict.reason}".split())
    return CommitStatus(
        state=verdict.state, name=connection.status_name + base, description=description, url=link_for(check, verdict)
    )


def link_for(check: Check, verdict: Verdict) -> str:
    connection = check.pull_request.connection
    if verdict.run is None:
        return connection.studio_url + connection.get_absolute_url()
    trace = verdict.run.trace
    return connection.studio_url + (trace if trace.latest_run_id == verdict.run.pk else verdict.run).get_absolute_url()


def _reason(standing: Standing) -> str:
    if standing.status != Status.OVERRIDE:
        return f"{standing.summary[:1].upper()}{standing.summary[1:]}."
    if standing.ruling.status != Status.OVERRIDE:
        return f"An admin lifted the gate, in spite of this: {standing.summary}."
    return f"Overrides cover {counted(len(standing.ruling.overrides), 'finding')}."

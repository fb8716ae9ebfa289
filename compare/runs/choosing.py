"""A person settles a claim that the checker left open."""

import msgspec
from django.db import transaction
from django.db.models.functions import Now

from compare.engine.choices import with_choices
from compare.engine.claims.records import NOT_IN_TABLE, Claim
from compare.models import Comparison, TargetJob
from compare.runs import glossary
from compare.runs.errors import NotYet, Refused
from compare.runs.lookup import TargetState
from compare.runs.summaries import summary_of
from studio.projects.access import Actor, require_role
from studio.projects.models import Role

KEPT = ("position", "version", "options", "state", "result", "source_narrative", "target_narrative")


def choose(actor: Actor, job: TargetJob, claim_id: str, choice: str) -> None:
    """`choice` is a suggestion's id, NOT_IN_TABLE, or "" to undo. A job never changes, so a copy takes its place."""
    comparison = job.comparison
    require_role(actor, comparison.project, Role.DEVELOPER)
    with transaction.atomic():
        Comparison.objects.select_for_update(no_key=True).get(pk=comparison.pk)
        job = comparison.jobs.get(position=job.position, is_current=True)
        target = TargetState(job).checkers_result().target
        claims = (target.comparison.claims or []) if target.comparison else []
        claim = next((it for it in claims if claim_id and it.id == claim_id and it.verdict == "unverifiable"), None)
        if not claim or choice not in ("", NOT_IN_TABLE, *(it.id for it in claim.suggestions)):
            raise Refused("That suggestion is out of date. Reload the page.")
        choices = {key: it for key, it in (job.choices | {claim.id: choice}).items() if it}
        if not comparison.jobs.filter(pk=job.pk, is_current=True).update(is_current=False):
            raise NotYet(f"{job.version} is being compared again.")
        comparison.jobs.create(
            **{name: getattr(job, name) for name in KEPT},
            choices=choices,
            summary=msgspec.to_builtins(summary_of(with_choices(target, choices))),
            finished_at=Now(),
        )
        _teach(actor, comparison, claim, job.choices.get(claim.id), choice)
        verb = "checked" if choice else "reopened"
        comparison.record("ComparisonClaimSettled", f"{job.label} has a claim {verb} by hand.", actor)


def _teach(actor: Actor, comparison: Comparison, claim: Claim, before: str | None, choice: str) -> None:
    """The glossary forgets what the earlier choice taught it, and keeps any other meaning that it has."""
    project = comparison.project
    for it in claim.suggestions:
        if it.term and it.id == before and glossary.glossary_of(project).get(it.term) == it.meaning:
            glossary.forget(actor, project, it.term)
    for it in claim.suggestions:
        if it.term and it.meaning and it.id == choice and it.term not in glossary.glossary_of(project):
            glossary.define(actor, project, it.term, it.meaning)

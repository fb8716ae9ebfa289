"""A target's result once a person has chosen the cells for some of its undecided claims."""

from collections.abc import Mapping

from msgspec.structs import replace

from compare.engine.claims.conclusions import conclusions_of
from compare.engine.claims.records import NOT_IN_TABLE, Claim
from compare.engine.evidence import Checked
from compare.engine.report import NOTHING_CHECKED, Target


def with_choices(target: Target, choices: Mapping[str, str]) -> Target:
    """`choices` gives, by a claim's id, a suggestion's id or NOT_IN_TABLE."""
    if not (found := target.comparison) or not found.claims or not choices:
        return target
    claims = [_chosen(it, choices.get(it.id)) for it in found.claims]
    checked = sum(it.verdict != "unverifiable" for it in claims)
    comparison = replace(
        found,
        claims=claims,
        differs=found.differs or any(it.verdict == "contradicts" for it in claims),
        conclusions=conclusions_of(claims) + found.conclusions[len(conclusions_of(found.claims)) :],
        checked=[Checked(it.what, checked, it.total) if it.what == "claim" else it for it in found.checked],
        doubts=[it for it in found.doubts if not checked or it.text != NOTHING_CHECKED],
    )
    if len(comparison.doubts) == len(found.doubts):
        return replace(target, comparison=comparison)
    error = (target.error or "").replace(NOTHING_CHECKED, "").strip() or None
    return replace(target, comparison=comparison, error=error, status="partial" if error else "completed")


def _chosen(claim: Claim, choice: str | None) -> Claim:
    """A choice that is no longer among the suggestions counts for nothing."""
    if choice == NOT_IN_TABLE and claim.verdict == "unverifiable":
        return replace(claim, reason="A person found that the table does not give this.", confirmed=choice)
    if not (chosen := next((it for it in claim.suggestions if it.id == choice), None)):
        return claim
    return replace(
        claim,
        verdict=chosen.verdict,
        level="narrative" if chosen.verdict == "unverifiable" else chosen.level,
        reason=f"{chosen.reason} A person chose these cells.",
        citations=[claim.citations[0], *chosen.citations],
        arithmetic=chosen.arithmetic,
        columns=chosen.columns,
        confirmed=choice,
    )

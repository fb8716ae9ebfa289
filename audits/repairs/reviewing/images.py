"""Images that lack a description, gathered so that each picture is described once."""

from collections import Counter, defaultdict
from functools import cached_property

from audits.repairs.models import Decision, ProposedFix, Review


class PictureGroup:
    """The places that show one picture."""

    def __init__(self, fixes: list[ProposedFix]) -> None:
        self.fixes = fixes
        self.number = fixes[0].number
        self.revision = sum(fix.revision for fix in fixes)
        self.stamp = sum(fix.stamp for fix in fixes)

    @cached_property
    def answer(self) -> str | None:
        """The words that most of its places were given. Empty for decoration."""
        answers = Counter(fix.answer for fix in self.fixes if fix.decision == Decision.ACCEPTED)
        return answers.most_common(1)[0][0] if answers else None

    @cached_property
    def following(self) -> list[ProposedFix]:
        """The places that a new answer goes to: all but those that a person gave other words or another decision."""
        return [
            fix
            for fix in self.fixes
            if fix.decision == Decision.OPEN or (fix.decision == Decision.ACCEPTED and fix.answer == self.answer)
        ]

    @property
    def state(self) -> str:
        states = {fix.state for fix in self.following}
        least_done = (state for state in ("open", "unverified", "verifying", "applied", "verified") if state in states)
        return next(least_done, self.fixes[0].state)

    @property
    def may_be_blank(self) -> bool:
        return all(fix.may_be_blank for fix in self.following)

    @property
    def expression_example(self) -> str:
        examples = [fix.expression_example for fix in self.following]
        return examples[0] if examples and all(examples) else ""

    @property
    def is_expression(self) -> bool:
        return any(fix.is_expression for fix in self.following)

    @property
    def refusal(self) -> str:
        return next((fix.refusal for fix in self.following if fix.refusal), "")

    @property
    def not_compared(self) -> list[str]:
        return list(dict.fromkeys(it for fix in self.following if fix.applied for it in fix.not_compared or ()))

    @property
    def pictured(self) -> ProposedFix:
        return next((fix for fix in self.fixes if fix.finding.picture_id), self.fixes[0])

    @property
    def file_count(self) -> int:
        return len({fix.finding.file_id for fix in self.fixes})


def picture_groups(review: Review) -> list[PictureGroup]:
    """Those that are used most come first."""
    groups: dict[str | int, list[ProposedFix]] = defaultdict(list)
    for fix in review.fixes.filter(describes_image=True).select_related("finding__file"):
        groups[fix.subject or fix.number].append(fix)
    return [PictureGroup(fixes) for fixes in sorted(groups.values(), key=len, reverse=True)]


def picture_group(fix: ProposedFix) -> PictureGroup:
    alike = fix.review.fixes.filter(describes_image=True, subject=fix.subject).select_related("finding__file")
    return PictureGroup(list(alike) if fix.subject else [fix])

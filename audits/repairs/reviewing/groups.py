"""Questions, gathered so that a picture or a link that is used in many places is asked about once."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from django.db.models import Q

from audits.repairs.models import LEFT_OUT, Decision, ProposedFix, Review


class QuestionGroup:
    """The places that share one question."""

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
    def is_open(self) -> bool:
        return self.state in ("open", "unverified") and bool(self.following)

    @property
    def typed(self) -> tuple[str, bool] | None:
        return next(((fix.typed, fix.typed_is_expression) for fix in self.following if fix.typed), None)

    def blocks(self, blocking: Collection[str]) -> bool:
        return any(fix.finding.fingerprint in blocking for fix in self.fixes)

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
        return next((fix for fix in self.fixes if fix.has_picture), self.fixes[0])

    @cached_property
    def paths(self) -> set[str]:
        return {fix.finding.file.path for fix in self.fixes}


def question_groups(review: Review, blocking: Collection[str] = ()) -> list[QuestionGroup]:
    """Those that block come first: the shared ones, and then the others file by file."""
    groups = _grouped(review.fixes.filter(grade="input").select_related("finding__file"))
    return sorted(groups, key=lambda it: (not it.blocks(blocking), -len(it.fixes), it.fixes[0].finding.file.path))


def picture_groups(review: Review) -> list[QuestionGroup]:
    return [it for it in question_groups(review) if it.fixes[0].describes_image]


def group_of(fix: ProposedFix) -> QuestionGroup:
    if fix.shared_as == fix.number:
        return QuestionGroup([fix])
    alike = fix.review.fixes.filter(grade="input", subject=fix.subject).select_related("finding__file")
    return QuestionGroup([it for it in alike if it.shared_as == fix.shared_as])


def open_question_count(review: Review) -> int:
    is_open = Q(decision=Decision.OPEN) | LEFT_OUT
    return len(
        {
            it.shared_as
            for it in review.fixes.filter(is_open, grade="input").only("subject", "number", "choices", "review")
        }
    )


def _grouped(fixes: Iterable[ProposedFix]) -> list[QuestionGroup]:
    groups: dict[str | int, list[ProposedFix]] = defaultdict(list)
    for fix in fixes:
        groups[fix.shared_as].append(fix)
    return list(map(QuestionGroup, groups.values()))

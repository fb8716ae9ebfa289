from collections.abc import Iterable

from audits.engine.findings import Confidence, Finding, Severity

POINTS = {
    Severity.CRITICAL: {Confidence.HIGH: 10, Confidence.MEDIUM: 7, Confidence.LOW: 3},
    Severity.MODERATE: {Confidence.HIGH: 3, Confidence.MEDIUM: 2, Confidence.LOW: 1},
    Severity.LOW: dict.fromkeys(Confidence, 0),
}
LOWEST_SCORE_BY_GRADE = {"A": 90, "B": 75, "C": 50, "D": 25, "F": 0}
BEST_UNREADABLE_SCORE = 24


def points_of(finding: Finding) -> int:
    return POINTS[finding.severity][finding.confidence]


def score_of(findings: Iterable[Finding], unreadable: bool = False) -> int:
    return score_less(sum(map(points_of, findings)), unreadable)


def score_less(points: int, unreadable: bool = False) -> int:
    return max(0, min(100 - points, BEST_UNREADABLE_SCORE if unreadable else 100))


def grade_of(score: int) -> str:
    return next(grade for grade, lowest in LOWEST_SCORE_BY_GRADE.items() if score >= lowest)


def mean_score(scores: Iterable[int | None]) -> int | None:
    """The mean over files that have a score, rounded half up; None when none has."""
    known = [score for score in scores if score is not None]
    return int(sum(known) / len(known) + 0.5) if known else None

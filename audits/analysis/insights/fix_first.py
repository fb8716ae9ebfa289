"""The few changes that would help most. Each gain comes from scoring the files again without those findings."""

from collections import defaultdict
from typing import Literal, NamedTuple

from audits.analysis.insights.facts import FileFacts, worst_severity
from audits.analysis.insights.library import Library, Placed, TemplateKind, count_of, files_of, grouped
from audits.analysis.insights.themes import theme_of, title_of
from audits.analysis.score import mean_score, score_less
from audits.engine.findings import FixGrade, Record, Severity
from audits.engine.rules.catalog import RULES
from studio.phrases import counted

LISTED = 5
ACTIONS = {"token": "Change `{}`", "layout": "Fix `{}`", "document": "Fix “{}” and the files made from it"}


class Change(Record, kw_only=True):
    kind: Literal[TemplateKind, "rule"]
    action: str  # "Change `--muted`"
    summary: str  # "212 findings in 31 files, overall score +9"
    suggestion: str
    rule_id: str
    template_id: str | None
    severity: Severity
    findings: int
    frequency: int
    gain: float  # in the overall score, if only this is done
    views: int | None  # of the modules that show it, where usage is known
    fix: FixGrade | None
    path: str  # of the finding to start with
    fingerprint: str


class FixFirst(Record, kw_only=True):
    changes: list[Change] = []
    findings: int = 0  # that they remove together
    score_after: int | None = None


class _Candidate(NamedTuple):
    faults: list[Placed]
    points: dict[str, int]  # that it removes. These three are by path
    gains: dict[str, int]
    views: dict[str, float]


class _Scorer:
    def __init__(self, library: Library) -> None:
        known = library.settings.views
        self._points = {file.path: sum(fault.points for fault in file.faults) for file in library.audited}
        self._views = {it.path: known.get(it.module_id, known.get(it.path, 0)) for it in library.files} if known else {}

    def without(self, faults: list[Placed]) -> _Candidate:
        points: dict[str, int] = defaultdict(int)
        for placed in faults:
            points[placed.file.path] += placed.fault.points
        mended = {it.fault.rule_id for it in faults}
        gains = {
            path: score_less(self._points[path] - points[path], _stays_unreadable(file, mended)) - (file.score or 0)
            for path, file in files_of(faults).items()
        }
        return _Candidate(faults, points, gains, self._views_of(faults) if self._views else {})

    def _views_of(self, faults: list[Placed]) -> dict[str, float]:
        """Whoever opens a page meets its layout too."""
        return {
            path: sum(self._views.get(page, 0) for page in {path}.union(*(it.fault.reaches for it in held)))
            for path, held in grouped(faults, lambda it: it.file.path).items()
        }


def fix_first(library: Library) -> FixFirst:
    scorer, known = _Scorer(library), library.settings.views
    usual_views = (sum(known.values()) / len(known) if known else 0) or 1

    def rank(candidate: _Candidate) -> tuple[float, float, int, str, str]:
        def lifted(amounts: dict[str, int]) -> float:
            """A file as busy as the mean counts twice. One that nobody opens, or with no figure, still counts once."""
            return sum(amounts.values()) + sum(amounts[path] * it for path, it in candidate.views.items()) / usual_views

        # Files at the floor of 0 gain nothing from one change. Then the points that it removes decide.
        file, fault = candidate.faults[0].file, candidate.faults[0].fault
        return -lifted(candidate.gains), -lifted(candidate.points), -len(candidate.faults), fault.rule_id, file.path

    chosen = sorted(map(scorer.without, library.by_origin.values()), key=rank)[:LISTED]
    together = scorer.without([placed for candidate in chosen for placed in candidate.faults])
    return FixFirst(
        changes=[_change(library, candidate) for candidate in chosen],
        findings=count_of(together.faults),
        score_after=mean_score((file.score or 0) + together.gains.get(file.path, 0) for file in library.audited),
    )


def _stays_unreadable(file: FileFacts, mended: set[str]) -> bool:
    if not file.scope.unreadable:
        return False
    barriers = {fault.rule_id for fault in file.faults if theme_of(fault.rule_id) == "unreadable"}
    return not barriers or not barriers <= mended


def _change(library: Library, candidate: _Candidate) -> Change:
    faults = candidate.faults
    first = max(faults, key=lambda it: (candidate.views.get(it.file.path, 0), it.fault.points))
    template, rule_id = first.template, first.fault.rule_id
    gain = sum(candidate.gains.values()) / len(library.audited)
    where = counted(len(candidate.gains), "file")
    if template and template.kind == "layout":
        where += f" that {len(library.users[template])} others use"
    grades = {it.fault.fix for it in faults}
    return Change(
        kind=template.kind if template else "rule",
        action=ACTIONS[template.kind].format(template.name) if template else title_of(rule_id).removesuffix("."),
        summary=f"{counted(count_of(faults), 'finding')} in {where}, overall score {_in_words(gain)}",
        suggestion=RULES[rule_id].suggestion if rule_id in RULES else "",
        rule_id=rule_id,
        template_id=template.id if template else None,
        severity=worst_severity(it.fault for it in faults),
        findings=count_of(faults),
        frequency=len(candidate.gains),
        gain=round(gain, 2),
        views=round(sum(candidate.views.values())) if library.settings.views else None,
        fix=grades.pop() if len(grades) == 1 else None,
        path=first.file.path,
        fingerprint=first.fault.fingerprints[0],
    )


def _in_words(gain: float) -> str:
    return "unchanged" if gain == 0 else "up by less than 0.1" if gain < 0.05 else f"+{round(gain, 1):g}"

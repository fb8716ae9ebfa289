"""The few changes that would help most. Each gain comes from scoring the files again without those findings."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from audits.analysis.gate import counted
from audits.analysis.insights.facts import FileFacts, findings_of, worst_severity
from audits.analysis.insights.library import Library, Placed, TemplateKind, count_of, files_of, grouped
from audits.analysis.insights.themes import theme_of, title_of
from audits.analysis.score import POINTS, mean_score, score_of
from audits.engine.findings import FixGrade, Record, Severity
from audits.engine.rules.catalog import RULES

LISTED = 5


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
    gains: dict[str, int]  # by path
    views: dict[str, float]


def fix_first(library: Library) -> FixFirst:
    views_of = _view_counter(library)
    candidates = [
        _Candidate(faults, _gains(faults), views_of(faults))
        for faults in grouped(library.faults, lambda it: (it.template, it.fault.rule_id)).values()
    ]
    usual_views = sum(library.settings.views.values()) / (len(library.settings.views) or 1)

    def rank(candidate: _Candidate) -> tuple[float, float, int, str, str]:
        # A file as busy as the mean counts twice; one that nobody opens, or that has no figure, still counts once.
        lift = {path: 1 + views / (usual_views or 1) for path, views in candidate.views.items()}
        gain = sum(gain * lift[path] for path, gain in candidate.gains.items())
        # Files at the floor of 0 gain nothing from one change. Then the points that it removes decide.
        points = sum(_points(it) * lift[it.file.path] for it in candidate.faults)
        first = candidate.faults[0]
        return -gain, -points, -count_of(candidate.faults), first.fault.rule_id, first.file.path

    chosen = sorted(candidates, key=rank)[:LISTED]
    together = [placed for candidate in chosen for placed in candidate.faults]
    gains = _gains(together)
    return FixFirst(
        changes=[_change(library, candidate) for candidate in chosen],
        findings=count_of(together),
        score_after=mean_score((file.score or 0) + gains.get(file.path, 0) for file in library.audited),
    )


def gain_in_words(gain: float) -> str:
    return "unchanged" if gain == 0 else "up by less than 0.1" if gain < 0.05 else f"+{round(gain, 1):g}"


def _points(placed: Placed) -> int:
    return POINTS[placed.fault.severity][placed.fault.confidence] * placed.fault.count


def _gains(faults: list[Placed]) -> dict[str, int]:
    gone = {id(it.fault) for it in faults}
    return {path: _rescored(file, gone) - (file.score or 0) for path, file in files_of(faults).items()}


def _rescored(file: FileFacts, gone: set[int]) -> int:
    left = [fault for fault in file.faults if id(fault) not in gone]
    barrier_went = any(theme_of(it.rule_id) == "unreadable" for it in file.faults if id(it) in gone)
    barrier_stays = any(theme_of(it.rule_id) == "unreadable" for it in left) if barrier_went else True
    return score_of(findings_of(left), file.scope.unreadable and barrier_stays)


def _view_counter(library: Library) -> Callable[[list[Placed]], dict[str, float]]:
    known: Mapping[str, float] = library.settings.views
    by_path = {file.path: known.get(file.module_id, known.get(file.path, 0)) for file in library.files}

    def views_of(faults: list[Placed]) -> dict[str, float]:
        """Whoever opens a page meets its layout too."""
        return {
            path: sum(by_path.get(page, 0) for page in {path}.union(*(it.fault.reaches for it in held)))
            for path, held in grouped(faults, lambda it: it.file.path).items()
        }

    return views_of


def _change(library: Library, candidate: _Candidate) -> Change:
    faults = candidate.faults
    first = max(faults, key=lambda it: (candidate.views[it.file.path], _points(it)))
    template, rule_id = first.template, first.fault.rule_id
    gain = sum(candidate.gains.values()) / len(library.audited)
    where = counted(len(candidate.gains), "file")
    if template and template.kind == "layout":
        where += f" that {len(library.users[template])} others use"
    action = title_of(rule_id).removesuffix(".")
    if template:
        action = f"Change `{template.name}`" if template.kind == "token" else f"Mend `{template.name}`"
    grades = {it.fault.fix for it in faults}
    return Change(
        kind=template.kind if template else "rule",
        action=action,
        summary=f"{counted(count_of(faults), 'finding')} in {where}, overall score {gain_in_words(gain)}",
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

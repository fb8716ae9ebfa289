"""Each shared template's own faults, its score, and what to do about it."""

from collections import Counter

from audits.analysis.insights.facts import worst_severity
from audits.analysis.insights.library import Library, Placed, Template, TemplateKind, count_of, files_of, grouped
from audits.analysis.insights.themes import title_of
from audits.analysis.score import POINTS, grade_of, mean_score, score_less
from audits.engine.findings import Record, Severity
from studio.phrases import counted

NOT_AUDITED = "It was not among the audited files, so its own faults are unknown. Audit it with its pages."


class TemplateFault(Record, kw_only=True):
    rule_id: str
    title: str
    severity: Severity
    part: str | None  # of a document's template, such as "footer"
    findings: int
    frequency: int


class TemplateAnalysis(Record, kw_only=True):
    id: str
    name: str
    kind: TemplateKind
    score: int | None  # from its own faults, each counted once; None for a layout that was not audited
    grade: str | None
    faults: list[TemplateFault]
    findings: int  # that those faults cause, in all its files
    author_findings: int  # the others in its files
    file_count: int
    files: list[str]
    files_score: int | None  # their mean
    recommendation: str


def templates_in(library: Library) -> list[TemplateAnalysis]:
    faults = grouped(library.faults, lambda it: it.template)
    typed: Counter[str] = Counter()
    for placed in faults.get(None, ()):
        typed[placed.file.path] += placed.fault.count
    scores = {file.path: file.score for file in library.audited}
    whole = Library(library.files, library.settings) if library.severity else library
    every_fault = grouped(whole.faults, lambda it: it.template) if library.severity else faults

    templates = []
    for template, users in library.users.items():
        own = faults.get(template, [])
        if not library.is_shared(len(users)) or (library.severity and not own):
            continue
        known = template.kind != "layout" or template.name in scores
        score = score_less(_own_points(template, every_fault.get(template, []))) if known else None
        by_authors = sum(typed[path] for path in users)
        templates.append(
            TemplateAnalysis(
                id=template.id,
                name=template.name,
                kind=template.kind,
                score=score,
                grade=None if score is None else grade_of(score),
                faults=_listed(own),
                findings=count_of(own),
                author_findings=by_authors,
                file_count=len(users),
                files=sorted(users),
                files_score=mean_score(scores.get(path) for path in users),
                recommendation=_recommendation(template, own, len(users), by_authors) if known else NOT_AUDITED,
            )
        )
    return sorted(templates, key=lambda it: (-it.findings, -it.file_count, it.id))


def _own_points(template: Template, faults: list[Placed]) -> int:
    """A logo without alternative text is one fault of the template, however many files copied it."""
    if template.kind == "layout":
        return sum(it.fault.points for it in faults)
    copies = grouped(faults, lambda it: (it.fault.rule_id, it.fault.inherited_from, it.fault.element)).values()
    return sum(max(POINTS[it.fault.severity][it.fault.confidence] for it in alike) for alike in copies)


def _listed(faults: list[Placed]) -> list[TemplateFault]:
    listed = [
        TemplateFault(
            rule_id=rule_id,
            title=title_of(rule_id),
            severity=worst_severity(it.fault for it in alike),
            part=part,
            findings=count_of(alike),
            frequency=len(files_of(alike)),
        )
        for (rule_id, part), alike in grouped(faults, lambda it: (it.fault.rule_id, it.fault.inherited_from)).items()
    ]
    return sorted(listed, key=lambda it: (list(Severity).index(it.severity), -it.findings, it.rule_id))


def _recommendation(template: Template, faults: list[Placed], users: int, by_authors: int) -> str:
    if not faults:
        typed = f" Its files have {counted(by_authors, 'finding')} in what their authors added." if by_authors else ""
        return f"Keep it: no automated check fails in the template itself.{typed}"
    if template.kind == "token":
        return f"Change its value where it is defined, then audit all {users} files again: they all take the new one."
    if template.kind == "layout":
        return f"Fix it in this one file. That fixes it in the {users} files that use it."
    parts = ", ".join(sorted({it.fault.inherited_from or "" for it in faults}))
    copies = counted(len(files_of(faults)), "file")
    return f"Fix the template ({parts}), so that new files start clean. Then fix the {copies} that copied it."

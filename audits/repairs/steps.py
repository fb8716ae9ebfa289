"""Puts a plan's findings in the order in which to mend them."""

from collections.abc import Iterable

from audits.engine.findings import Finding, Record, Severity

# Restructuring undoes work on names and colours, so it comes first. Each stage lists the WCAG criteria that mark it.
STAGES = (
    ("1.3.1", "1.3.2", "2.4.1", "skip-link-missing", "landmark-one-main", "heading-order"),
    ("2.1.1", "2.1.2", "2.4.3", "tabindex"),
    ("1.1.1", "2.4.4", "3.3.2", "4.1.2"),
)


class Task(Record, kw_only=True):
    finding: Finding
    instruction: str
    blocks: bool


class Step(Record, kw_only=True):
    rule_id: str
    instruction: str
    places: list[str]
    blocks: bool


def steps_for(tasks: Iterable[Task]) -> list[Step]:
    """Findings that take the same work share a step. What blocks the merge comes before what does not."""
    steps: dict[tuple[str, str], Step] = {}
    for task in sorted(tasks, key=_order):
        rule_id = task.finding.rule_id
        first = Step(rule_id=rule_id, instruction=task.instruction, places=[], blocks=task.blocks)
        places = steps.setdefault((rule_id, task.instruction), first).places
        if task.finding.location and task.finding.location not in places:
            places.append(task.finding.location)
    return list(steps.values())


def _order(task: Task) -> tuple[bool, int, int, int]:
    finding = task.finding
    own = {finding.rule_id, *finding.wcag}
    stage = next((index for index, marks in enumerate(STAGES) if own.intersection(marks)), len(STAGES))
    return not task.blocks, stage, list(Severity).index(finding.severity), finding.line or 0

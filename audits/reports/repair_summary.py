"""What `fix` says after the diff: what was fixed, what needs a person, and the score before and after."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest

from audits.analysis.report import Report
from audits.engine.findings import FileStatus, Finding
from audits.engine.fixes.answers.given import reason_with_value
from audits.engine.fixes.outcome import Proposal, Repair, gaps_in
from audits.engine.fixes.saving import KEPT_ENDING
from studio.phrases import counted

WITH_ALL = "may be fixed with --all, for a person to review"
HEADINGS = {
    "safe": "left by the policy for a person to accept",
    "review": WITH_ALL,
    "input": "cannot be fixed without a person's answer: give it with --answers",
    "plan": "cannot be fixed in place",
}
ROWS_SHOWN, COLUMNS_SHOWN, CELL_WIDTH = 4, 6, 20


def summary_lines(repair: Repair, before: Report, after: Report, is_written: bool, takes_all: bool) -> Iterator[str]:
    findings, proposed = repair.findings(), repair.all_proposals

    def listed(proposals: list[Proposal], heading: str) -> Iterator[str]:
        if proposals:
            yield f"{counted(len(proposals), 'finding')} {heading}:"
        for proposal in proposals:
            yield from _entry(proposal, findings[proposal.fingerprint])

    fixed = [it for it in proposed if it.applied]
    done = "fixed" if is_written else "fixed in this diff"
    yield from listed([it for it in fixed if it.verified], f"{done}, and verified")
    for gaps, proposals in _by_gaps([it for it in fixed if not it.verified]).items():
        yield from listed(proposals, f"{done}, for you to check. Not compared: {gaps}")
    refused = [it for it in proposed if it.problem]
    yield from listed([it for it in refused if it.question], "had an answer that was refused")
    yield from listed([it for it in refused if not it.question], "had a fix that could not be used")
    left = [it for it in proposed if not it.applied and not it.problem]
    for grade, heading in HEADINGS.items():
        yield from listed(
            [it for it in left if it.grade == grade], HEADINGS["safe"] if heading == WITH_ALL and takes_all else heading
        )
    for file in before.files:
        if file.error:
            extent = "not audited" if file.status == FileStatus.FAILED else "audited in part"
            yield f"{file.path}: {extent}: {file.error}"

    for old, new in repair.new_names.items():
        kept = f" The original is kept beside it, ending in {KEPT_ENDING}." * is_written
        yield f"{old} {'is now' if is_written else 'becomes'} {new}.{kept}"

    files, rest = counted(len(repair.files), "file"), len(proposed) - len(fixed)
    outcome = f"Wrote {files}." if is_written else f"Nothing was written; --write changes {files}."
    yield f"Fixed {len(fixed)}, left {rest} for a person. {outcome if repair.files else 'Nothing to change.'}"
    if before.overall_score.score is not None:
        was, now = (f"{it.overall_score.score} ({it.overall_score.grade}), {it.status}" for it in (before, after))
        yield f"Score before: {was}. After: {now}."


def _by_gaps(proposals: list[Proposal]) -> dict[str, list[Proposal]]:
    groups = defaultdict(list)
    for proposal in proposals:
        groups["; ".join(gaps_in(proposal))].append(proposal)
    return groups


def _entry(proposal: Proposal, finding: Finding) -> Iterator[str]:
    place = f":{finding.line}:{finding.column}" if finding.line else f", {finding.location}"
    asks = proposal.question and not proposal.applied
    if asks:
        words = f"{proposal.question} ({proposal.answer_key})"
    elif proposal.applied and proposal.may_be_blank and proposal.question and not proposal.value:
        words = "Marks the image as decoration."
    else:
        words = proposal.problem or reason_with_value(proposal.reason, proposal.value, proposal.choices)
    yield f"  {proposal.path}{place}: {words} [{proposal.rule_id}]"
    if asks:
        yield from (f"      {line}" for line in _question(proposal, finding))


def _question(proposal: Proposal, finding: Finding) -> Iterator[str]:
    """What it is about, and the answers that it takes, as they are written in the file of answers."""
    if proposal.problem:
        yield f"Refused: {proposal.problem}"
    if proposal.table:
        yield from _drawn(proposal.table)
    elif excerpt := finding.excerpt:
        line = excerpt.text[excerpt.start :].strip()
        yield line if line.endswith(">") else proposal.markup or line
    values = [_json(it.value) for it in proposal.choices]
    for value, choice in zip(values, proposal.choices, strict=True):
        yield f"{value.ljust(max(map(len, values)))}  {choice.label}"
    if proposal.choices and proposal.may_be_other:
        yield "or another value"
    if proposal.expression_example:
        yield f"Give words, or an expression such as {_json({'expression': proposal.expression_example})}"


def _drawn(table: list[list[str]]) -> Iterator[str]:
    rows = [
        [_cut(cell) for cell in row[:COLUMNS_SHOWN]] + ["…"] * (len(row) > COLUMNS_SHOWN) for row in table[:ROWS_SHOWN]
    ]
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    for row in rows:
        cells = row + [""] * (len(widths) - len(row))
        yield f"| {' | '.join(map(str.ljust, cells, widths))} |"


def _cut(cell: str) -> str:
    text = " ".join(cell.split())
    return text if len(text) <= CELL_WIDTH else f"{text[: CELL_WIDTH - 1]}…"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)

"""The one comment on a pull request. No line begins with users' words, which GitLab would obey as a quick action."""

import re
from collections.abc import Iterator

import msgspec

from audits.engine.findings import FileStatus, Finding
from audits.gate.ruling import findings_now
from audits.integrations.forges.base import shortened
from audits.integrations.models import Check, PullRequest
from audits.integrations.verdicts import Verdict, link_for, strictest, verdict_on
from audits.models import FindingKind, Run
from audits.reports import markdown
from audits.reports.wording import changes_in_words, some_of
from audits.runs.notices import sending_notices
from studio.phrases import counted

FINDINGS_SHOWN, FILES_SHOWN = 25, 5
WORDS_LENGTH, COVERAGE_LENGTH = 300, 1000
BYTES_FOR_FINDINGS = 25_000  # with the rest at its longest, within the 65,536 characters that GitHub takes
# What a forge makes a link of even when it is escaped: #1, !1, %1, &1, $1, ~label, GH-1 and addresses.
LINK_START = re.compile(r"[#!%&$~](?=\S)|\bGH(?=-\d)|\bwww(?=\.)|:(?=//)", re.IGNORECASE)


def marker_of(pull: PullRequest) -> str:
    return f"<!-- a11y-studio {pull.connection.project.key} -->"


def comment_for(check: Check, verdict: Verdict) -> str:
    pull, link = check.pull_request, link_for(check, verdict)
    blocks = [
        marker_of(pull),
        f"### Accessibility: {verdict.heading.lower()}",
        f"Commit {check}: {plain(verdict.reason)}",
    ]
    if verdict.run and verdict.run.report_id:
        blocks += _results(verdict.run, verdict)
        blocks += (f"Note: {plain(it)}" for it in sending_notices(verdict.run))
    blocks += _other_obstacles(check, verdict)
    ending = f"[Open it in Accessibility Studio]({link})"
    if verdict.state == "failure" and verdict.run:
        command = f"a11y-studio audit --like {verdict.run.trace.trace_id} --server {pull.connection.studio_url}"
        ending += f" to see fixes or ask for an override. To audit your own copy alike: `{command}`"
    return "\n\n".join([*blocks, ending])


def plain(words: str, length: int = WORDS_LENGTH) -> str:
    return markdown.text(LINK_START.sub("\\g<0>\N{ZERO WIDTH SPACE}", shortened(words, length)))


def _other_obstacles(check: Check, verdict: Verdict) -> Iterator[str]:
    speaker, theirs = strictest(check, verdict)
    if verdict.state == "success" and theirs.state in ("failure", "error"):
        yield f"**It cannot merge yet:** {speaker.pull_request} has the same commit and fails. Fix or close that one."
    if (queued := check.pull_request.queued_check()) and (merged := verdict_on(queued)).state in ("failure", "error"):
        link = link_for(queued, merged)
        yield f"**It failed in the merge queue,** as [commit {queued}]({link}): {plain(merged.reason)}"


def _results(run: Run, verdict: Verdict) -> Iterator[str]:
    ruling = verdict.ruling
    facts = [f"Audited {counted(run.files_total, 'file')}."]
    if ruling.score is not None:
        extent = f"for {ruling.scored_share}" if ruling.scored_share else ruling.grade
        facts.append(f"Score {ruling.score} ({extent}, {verdict.heading.lower()}).")
    facts.append(plain(ruling.coverage, COVERAGE_LENGTH))
    if ruling.baseline and ruling.delta:
        facts.append(f"Compared with {plain(ruling.baseline)}: {changes_in_words(ruling.delta)}.")
    yield " ".join(facts)

    unfinished = run.files.exclude(status=FileStatus.AUDITED).order_by("path")
    if lines := [f"- {_path(it.path)}: {plain(it.error)}" for it in unfinished[:FILES_SHOWN]]:
        yield from (f"**Not fully audited: {counted(unfinished.count(), 'file')}**", "\n".join(lines))
    yield from (f"Next step: {plain(it)}" for it in dict.fromkeys(ground.advice for ground in ruling.grounds) if it)
    if excluded := run.excluded:
        yield f"Excluded by the policy: {some_of([_path(it) for it in excluded], FILES_SHOWN)}."

    findings = findings_now(run, ruling, FindingKind.VIOLATION)
    names = list(findings.order_by("number").values_list("fingerprint", flat=True))
    chosen = sorted(names, key=lambda it: it not in ruling.blocking)[:FINDINGS_SHOWN]
    rows = findings.filter(fingerprint__in=chosen).select_related("file")
    sections: dict[str, list[str]] = {"What blocks the merge": [], "Findings that do not block": []}
    (blocking, others), room = sections.values(), BYTES_FOR_FINDINGS
    for row in sorted(rows, key=lambda it: chosen.index(it.fingerprint)):
        line = _line(row.file.path, msgspec.convert(row.data, Finding))
        if (room := room - len(line.encode())) > 0:
            (blocking if row.fingerprint in ruling.blocking else others).append(line)
    yield from (f"**{heading}**\n\n" + "\n".join(lines) for heading, lines in sections.items() if lines)
    if more := len(names) - len(blocking) - len(others):
        yield f"The studio shows {counted(more, 'more finding')}."
    if questions := findings_now(run, ruling, FindingKind.NEEDS_REVIEW).count():
        yield f"A person needs to decide {counted(questions, 'question')}."


def _line(path: str, finding: Finding) -> str:
    criteria = f", WCAG {', '.join(finding.wcag)}" if finding.wcag else ""
    about = f"{finding.severity}{criteria}"
    return f"- {_path(path)}, {plain(finding.location)} ({about}): {plain(finding.message)} {plain(finding.suggestion)}"


def _path(path: str) -> str:
    return markdown.code(shortened(path, WORDS_LENGTH))

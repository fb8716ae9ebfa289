"""The two pages for someone who decides: how many files pass, what the rest take, the trend, and what to fix first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from enum import Enum

from audits.analysis.insights.facts import FileFacts
from audits.analysis.insights.scope import DOCUMENT_FORMATS
from audits.analysis.insights.themes import THEME_TITLES, theme_of, title_of
from audits.analysis.policy.standards import STANDARDS, en301549_clauses
from audits.analysis.score import mean_score
from audits.engine.findings import INFERRED_TAGS, Confidence, FileStatus, Finding, Severity
from audits.engine.rules.catalog import RULES
from audits.engine.rules.wcag import CRITERIA
from audits.reports.exports.dossier import Dossier, Milestone
from audits.reports.exports.tables import Section, Value, table, writable
from studio.phrases import counted

BARRIERS_LISTED = MILESTONES_LISTED = 5
CAVEAT = (
    "A pass means that automated checks found nothing that must be fixed. They find only some barriers, so it is no "
    "statement of conformance."
)


class Effort(Enum):
    """What it takes to get a file through."""

    NONE = "Pass", "Nothing more from these checks."
    CONFIRMING = "Need their tags confirmed", "Someone checks the PDF tags that the studio inferred, in its tag editor."
    AUTOMATIC = "Can be fixed automatically", "Someone looks over the proposed fixes, and accepts them."
    TYPING = "Can be fixed with typing", "Someone answers questions, such as what a picture shows."
    REBUILDING = "Need rebuilding", "The author reworks part of the file, or makes it again from its source."
    EXCEPTION = "Have an exception", "Someone approved them for now, with known barriers."
    UNKNOWN = "Could not be fully checked", "Send a copy that opens, or check them by hand."


EFFORT_BY_FIX = {"safe": Effort.AUTOMATIC, "review": Effort.AUTOMATIC, "input": Effort.TYPING}


def efforts_in(dossier: Dossier) -> dict[str, Effort]:
    """By path."""
    findings = defaultdict(list)
    for finding, path in dossier.findings:
        findings[path].append(finding)
    return {file.path: _effort(dossier, file, findings[file.path]) for file in dossier.files}


def _effort(dossier: Dossier, file: FileFacts, findings: Sequence[Finding]) -> Effort:
    if file.status != FileStatus.AUDITED:
        return Effort.UNKNOWN
    # A baseline may forgive a critical finding, but the file is no more usable for that.
    needed = [it for it in findings if (file.path, it.fingerprint) in dossier.blocking or _is_grave(it)]
    if not needed and file.path not in dossier.stopped:
        if INFERRED_TAGS in file.scope.skipped:
            return Effort.CONFIRMING
        return Effort.EXCEPTION if file.path in dossier.excepted else Effort.NONE
    efforts = [_effort_for(it) for it in needed or findings]
    return max(efforts, key=list(Effort).index, default=Effort.REBUILDING)


def _is_grave(finding: Finding) -> bool:
    return bool(finding.wcag) and finding.severity == Severity.CRITICAL and finding.confidence != Confidence.LOW


def _effort_for(finding: Finding) -> Effort:
    effort = EFFORT_BY_FIX.get(finding.fix or "", Effort.REBUILDING)
    # Tagging a PDF brings its pictures and tables to light, and someone must look at those.
    return Effort.TYPING if effort == Effort.AUTOMATIC and theme_of(finding.rule_id) == "unreadable" else effort


def sections(dossier: Dossier) -> Iterator[Section]:
    yield _standing(dossier)
    yield from _trend(dossier)
    if dossier.listed:
        yield _first(dossier)
    yield from _latest(dossier)


def _noun(dossier: Dossier) -> str:
    return "document" if all(it.scope.ui_type in DOCUMENT_FORMATS for it in dossier.files) else "file"


def _standing(dossier: Dossier) -> Section:
    counts, total, noun = Counter(efforts_in(dossier).values()), len(dossier.files), _noun(dossier)
    passing, standards = counts[Effort.NONE], " and ".join(STANDARDS[it].name for it in dossier.standards)
    verb = "passes" if passing == 1 else "pass"
    text = [f"{passing:,} of {counted(total, noun)} {verb} the automated checks for {standards}."]
    if unreadable := sum(it.scope.unreadable for it in dossier.files):
        text.append(f"{counted(unreadable, noun)} cannot be read with a screen reader at all.")
    if (score := mean_score(it.score for it in dossier.files)) is not None:
        text.append(f"The average score is {score} out of 100.")
    rows: list[list[Value]] = [
        [effort.value[0], counts[effort], f"{counts[effort] / total:.0%}", effort.value[1]]
        for effort in Effort
        if total and (counts[effort] or effort not in (Effort.CONFIRMING, Effort.EXCEPTION, Effort.UNKNOWN))
    ]
    heading = f"How the {noun}s stand"
    results = table(heading, ["Result", f"{noun.capitalize()}s", "Share", "What it takes"], rows)
    return Section(1, heading, " ".join(text), results if rows else None, CAVEAT)


def _trend(dossier: Dossier) -> Iterator[Section]:
    trend, delta = dossier.trend, dossier.delta
    scores = [it for it in trend if it.score is not None]
    text = "" if delta else "There is no earlier audit to compare with."
    if len(scores) > 1:
        first, last = scores[0], scores[-1]
        way = f"stayed at {last.score}" if first.score == last.score else f"gone from {first.score} to {last.score}"
        text = f"Since {day_in_words(first.day)}, the average score has {way}."
    history = None
    if len(trend) > 1:
        last_index = len(trend) - 1
        spread = sorted({round(last_index * it / (MILESTONES_LISTED - 1)) for it in range(MILESTONES_LISTED)})
        rows: list[list[Value]] = [[_audit_name(trend, it), *trend[it][1:]] for it in spread]
        history = table(
            "Trend", ["Audit", f"{_noun(dossier).capitalize()}s", "Average score", "Critical findings"], rows
        )
    if text or history:
        yield Section(1, "Trend", text, history)


def _audit_name(trend: Sequence[Milestone], index: int) -> str:
    same_day = [at for at, it in enumerate(trend) if it.day == trend[index].day]
    return day_in_words(trend[index].day) + (f", audit {same_day.index(index) + 1}" if len(same_day) > 1 else "")


def _latest(dossier: Dossier) -> Iterator[Section]:
    if delta := dossier.delta:
        kind = f"{dossier.severity} findings" if dossier.severity else "findings"
        counts = [[delta.fixed, delta.new, delta.persistent, delta.regressed]]
        yield Section(
            1,
            "The latest audit",
            writable(f"Its {kind}, compared with {dossier.baseline}."),
            table("The latest audit", ["Fixed", "New", "Still open", "Came back"], counts),
        )


def _first(dossier: Dossier) -> Section:
    barriers: dict[str, list[tuple[Finding, str]]] = defaultdict(list)
    for finding, path in dossier.listed:
        barriers[theme_of(finding.rule_id) or finding.rule_id].append((finding, path))
    formats = {it.path: it.scope.ui_type for it in dossier.files}
    rows: list[list[Value]] = []
    for key in sorted(barriers, key=lambda it: (_harm(it, barriers[it]), it))[:BARRIERS_LISTED]:
        members = barriers[key]
        grave = [(it, path) for it, path in members if _is_grave(it)] or members
        commonest = Counter(it.rule_id for it, _ in grave).most_common(1)[0][0]
        effort = Counter(it for it, _ in dict.fromkeys((_effort_for(it), path) for it, path in grave)).most_common(1)[
            0
        ][0]
        cited = Counter(name for it, path in grave for name in clauses_of(dossier, it.wcag, formats[path]))
        rows.append(
            [
                f"{len(rows) + 1}. {THEME_TITLES.get(key) or title_of(key).removesuffix('.')}",
                len({path for _, path in members}),
                RULES[commonest].harm if commonest in RULES else None,
                max(cited, key=cited.__getitem__, default="Good practice"),
                {Effort.AUTOMATIC: "Automatic", Effort.TYPING: "Typing"}.get(effort, "Rebuilding"),
            ]
        )
    text = "Ranked by harm: first what shuts people out, then what hides content from them, then what slows them."
    if dossier.severity:
        text += f" Only {dossier.severity} findings are listed. Results and scores count every severity."
    header = ["Barrier", "Files", "Who it affects", "Clause", "Usual fix"]
    return Section(1, "What to fix first", text, table("What to fix first", header, rows), starts_page=True)


# A missing title or language is critical by the standard, and in most files, but it keeps no content from anyone.
SHUTS_OUT, SLOWS_DOWN = ("unreadable", "keyboard", "fields"), ("title", "language", "headings", "links", "lists")


def _harm(key: str, members: Sequence[tuple[Finding, str]]) -> tuple[int, int, int]:
    """The lower, the worse."""
    worst = min(list(Severity).index(it.severity) for it, _ in members)
    is_minor = key in SLOWS_DOWN or not any(it.wcag for it, _ in members)
    return (0 if key in SHUTS_OUT and not worst else 2 if is_minor else 1), worst, -len({path for _, path in members})


def clauses_of(dossier: Dossier, criteria: Sequence[str], ui_type: str) -> list[str]:
    """As the chosen standard numbers them."""
    cited = []
    for standard in dossier.standards:
        for number in (it for it in criteria if it in CRITERIA and STANDARDS[standard].asks_for(it)):
            if standard == "en301549":
                cited += [f"EN 301 549 {it} {CRITERIA[number].name}" for it in en301549_clauses([number], ui_type)]
            else:
                cited.append(f"WCAG {number} {CRITERIA[number].name}")
    return list(dict.fromkeys(cited))


def day_in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"

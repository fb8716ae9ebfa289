"""Which findings are new, persistent or regressed, and which were fixed."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from audits.analysis.policy.standards import STANDARDS, level_of
from audits.engine.documents.formats import kind_of
from audits.engine.findings import Change, Confidence, FileResult, FileStatus, Finding, NotChecked, Record, Severity

PATH_DIGITS = slice(1, 8)  # the part of a fingerprint that a rename changes
PAGES_KEPT = 3
CRITERIA_BY_CHECK = {
    "contrast": {"1.4.1", "1.4.3", "1.4.6", "1.4.11"},
    "target size": {"2.5.5", "2.5.8"},
    "focus": {"2.4.7", "2.4.11", "2.4.12", "2.4.13"},
    "keyboard": {"2.1.2"},
    "reflow": {"1.4.4", "1.4.10", "1.4.12"},
}


class Known(Record, kw_only=True, omit_defaults=True, gc=False):
    """A finding, as far as a later run needs to know it."""

    fingerprint: str
    rule_id: str
    severity: Severity
    wcag: tuple[str, ...] = ()
    reaches: tuple[str, ...] = ()  # the first few pages through which it was seen, in a layout or include
    location: str = ""  # these two place low contrast in a document
    page: int | None = None
    commented_out: bool = False  # a comment in the source suppresses it
    was_doubt: bool = False  # it was suppressed, and never known to be a barrier
    arrived_as: Change | None = None  # it is no debt: being seen again does not make it persistent


class KnownFile(Record, kw_only=True, omit_defaults=True):
    path: str
    digest: str = ""
    score: int | None = None
    findings: list[Known] = []
    fixed: list[str] = []  # fingerprints, from any earlier time
    former_paths: list[str] = []
    questions: list[str] = []  # the fingerprints that needed review


class Baseline(Record, kw_only=True):
    name: str  # as in "compared with …"
    files: list[KnownFile] = []
    excuses: bool = True  # false for a change's own history, which `gateOn: new` must not forgive


class FixedFinding(Record, kw_only=True):
    path: str
    rule_id: str
    severity: Severity
    fingerprint: str


class Comparison(NamedTuple):
    changes: dict[str, Change]  # by fingerprint
    fixed: list[FixedFinding]
    unseen: list[Known]  # absent, but not looked for, so still taken to be there
    ever_fixed: list[str]


def identity(fingerprint: str) -> str:
    """What names a finding within its file, whatever the file is called."""
    return fingerprint[: PATH_DIGITS.start] + fingerprint[PATH_DIGITS.stop :]


def as_known(finding: Finding | Known, commented_out: bool = False, was_doubt: bool = False) -> Known:
    is_placed = not CRITERIA_BY_CHECK["contrast"].isdisjoint(finding.wcag)
    return Known(
        fingerprint=finding.fingerprint,
        rule_id=finding.rule_id,
        severity=finding.severity,
        wcag=tuple(finding.wcag),
        reaches=tuple(finding.reaches[:PAGES_KEPT]),
        location=finding.location if is_placed else "",
        page=finding.page if is_placed else None,
        commented_out=commented_out,
        was_doubt=was_doubt,
    )


def document_name(path: str) -> str:
    """What a document is called once it is converted: minutes.doc is minutes.docx."""
    kind = kind_of(path)
    return f"{posixpath.splitext(path)[0]}.{kind}" if kind else path


def earlier_names(path: str) -> list[str]:
    """The `document_name` that this file may have had. A conversion adds a number where its name is taken."""
    return [path, re.sub(r" \(\d+\)(?=\.\w+$)", "", path)] if kind_of(path) else []


def pair_files(
    files: Sequence[FileResult], known: Sequence[KnownFile], present: Collection[str]
) -> dict[str, KnownFile]:
    """Each file's earlier self, by path. A file that left is one with a file that has its bytes, or its conversion."""
    by_path = {it.path: it for it in known}
    paths = {file.path for file in files}
    departed: dict[str, list[KnownFile]] = defaultdict(list)
    converted: dict[str, list[KnownFile]] = defaultdict(list)
    for it in reversed(known):
        if it.digest and it.path not in paths and it.path not in present:
            departed[it.digest].append(it)
    pairs = {}
    for file in files:
        if file.path in by_path:
            pairs[file.path] = by_path[file.path]
        elif departed.get(file.digest):
            before = departed[file.digest].pop()
            pairs[file.path] = replace(before, former_paths=[*before.former_paths, before.path])
    for it in sorted((it for left in departed.values() for it in left), key=lambda it: it.path):
        if document_name(it.path) != it.path:
            converted[document_name(it.path)].append(it)
    # As conversions are named: the plain name first, then the numbered ones.
    for path in sorted(paths - pairs.keys(), key=lambda it: (len(it), it)) if converted else ():
        if originals := next(filter(None, map(converted.get, earlier_names(path))), None):
            before = originals.pop(0)
            pairs[path] = replace(before, former_paths=[*before.former_paths, before.path])
    return pairs


def compare(file: FileResult, before: KnownFile, standard: str, audited: Set[str] = frozenset()) -> Comparison:
    """`audited` are the paths of all the run's files."""
    was = {identity(it.fingerprint): it for it in before.findings}
    was_fixed = {identity(it): it for it in before.fixed}
    changes: dict[str, Change] = {}
    for finding in (*file.violations, *file.suppressed):
        name = identity(finding.fingerprint)
        known, came_back = was.pop(name, None), was_fixed.pop(name, None)
        if known and not has_worsened(finding, known):
            changes[finding.fingerprint] = known.arrived_as or "persistent"
        else:
            changes[finding.fingerprint] = "regressed" if came_back else "new"

    in_doubt = {identity(finding.fingerprint) for finding in file.needs_review}
    every = (*file.violations, *file.needs_review, *file.suppressed)
    in_doubt |= {identity(it.fingerprint) for finding in every for it in finding.also_at}
    fixed, unseen = [], []
    for name, it in was.items():
        lacks_its_pages = it.reaches and audited.isdisjoint(it.reaches)
        if name in in_doubt or lacks_its_pages or not was_audited_for(file, it, standard):
            unseen.append(it)
        else:
            fixed.append(
                FixedFinding(path=file.path, rule_id=it.rule_id, severity=it.severity, fingerprint=it.fingerprint)
            )
    return Comparison(changes, fixed, unseen, [*was_fixed.values(), *(it.fingerprint for it in fixed)])


def has_worsened(finding: Finding, known: Known) -> bool:
    """A doubt that became certain, or faint text that became unreadable, keeps its fingerprint but is no old debt."""
    if known.was_doubt and finding.confidence != Confidence.LOW:
        return True
    return bool(finding.contrast_ratio) and finding.severity == Severity.CRITICAL != known.severity


def was_audited_for(file: FileResult, known: Known, standard: str) -> bool:
    if file.status != FileStatus.AUDITED or file.unreadable:
        return False
    if level_of(known.wcag) == "AAA" != STANDARDS[standard].level:
        return False
    return not any(
        known.rule_id in re.split(r"[,\s]+", entry.check)
        or not CRITERIA_BY_CHECK.get(entry.check, set()).isdisjoint(known.wcag)
        for entry in file.not_checked
        if _may_hide(entry, known)
    )


def _may_hide(entry: NotChecked, known: Known) -> bool:
    """A check that was left out only in some places says nothing against a fix elsewhere."""
    place = str(known.page or known.location)
    return not (entry.places and place) or place in entry.places

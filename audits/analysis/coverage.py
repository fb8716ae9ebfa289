"""How much of the input a verdict rests on, with the main cause of what is missing and its remedy."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from audits.engine.findings import (
    FETCHABLE,
    SOME_COLOURS,
    WITHOUT_PROBES,
    WITHOUT_STYLES,
    FileResult,
    FileStatus,
    Record,
)
from audits.engine.walk import NAMED_LIKE_OUTPUT
from studio.phrases import counted


class Coverage(Record, kw_only=True):
    files: int = 0
    read_whole: int = 0
    contrast_judged: int = 0
    cause: str | None = None  # of most of the files whose contrast was not judged
    remedy: str | None = None
    opaque_components: dict[str, int] = {}  # those that could not be followed, with their uses; the most used first
    summary: str = ""  # the contrast figures, as the line that goes with every verdict and grade


class _Gap(Enum):
    NOT_READ = auto()
    UNREAD_STYLES = auto()
    UNFETCHED_STYLES = auto()
    NO_LAYOUT = auto()
    NO_STYLES = auto()
    NO_PROBES = auto()
    UNKNOWN_COLOURS = auto()


CHANGED_SUBMODULE = "a submodule that this change moves, which the studio does not fetch"
UNREAD_ADVICE = "Fix the cause, list the file under exclude in the policy, or request an override."
REMEDIES = {
    _Gap.NOT_READ: UNREAD_ADVICE,
    _Gap.UNREAD_STYLES: "Build the CSS or add a copy of it, and list it under stylesheets in a11y-studio.yaml.",
    _Gap.UNFETCHED_STYLES: "Install the packages, or audit with --fetch-styles (a studio: A11Y_STUDIO_FETCH_STYLES).",
    _Gap.NO_LAYOUT: "Put the layout among the files, or list its CSS under stylesheets in a11y-studio.yaml.",
    _Gap.NO_STYLES: "Audit an include with a page that uses it, or list the CSS under stylesheets in a11y-studio.yaml.",
    _Gap.NO_PROBES: "Audit without --quick.",
    _Gap.UNKNOWN_COLOURS: "Check those by eye.",
}


def coverage_of(files: Sequence[FileResult], skipped: Mapping[str, str], is_unread_excused: bool = False) -> Coverage:
    coverage = _of_files(files, is_unread_excused)
    uses: Counter[str] = Counter()
    for entry in (entry for file in files for entry in file.not_checked):
        uses.update(entry.opaque_components)
    coverage.opaque_components = dict(sorted(uses.items(), key=lambda it: (-it[1], it[0])))
    # These may hold anything.
    if folders := [path for path, why in skipped.items() if why in (NAMED_LIKE_OUTPUT, CHANGED_SUBMODULE)]:
        others = f" and {counted(len(folders) - 1, 'other folder')}" if len(folders) > 1 else ""
        coverage.summary += f" Skipped: {folders[0]}{others}."
    return coverage


def _of_files(files: Sequence[FileResult], is_unread_excused: bool) -> Coverage:
    if not files:
        return Coverage(summary="No file was audited.")
    gaps = [_gap_in(file) for file in files]
    coverage = Coverage(
        files=len(files),
        read_whole=sum(file.status == FileStatus.AUDITED for file in files),
        contrast_judged=gaps.count(None),
    )
    judged = f"Contrast judged in {coverage.contrast_judged:,} of {counted(len(files), 'file')}"
    if not (counts := Counter(filter(None, gaps))):
        coverage.summary = f"{judged}."
        return coverage
    ((main, _),) = counts.most_common(1)
    coverage.cause = _in_words(main, [file for file, gap in zip(files, gaps, strict=True) if gap == main])
    if main in (_Gap.UNFETCHED_STYLES, _Gap.UNKNOWN_COLOURS):  # the other text was judged
        judged += f" and in part in {counts[main]:,}"
    coverage.summary = f"{judged}{', mainly' if len(counts) > 1 else ','} because {coverage.cause}."
    if not (main == _Gap.NOT_READ and is_unread_excused):
        coverage.remedy = REMEDIES[main]
        coverage.summary += f" {coverage.remedy}"
    return coverage


def unread_styles(file: FileResult) -> set[str]:
    return {name for entry in file.not_checked for name in entry.unread_styles}


def lacks_layout(file: FileResult) -> bool:
    return any(entry.check == "layout" for entry in file.not_checked)


def _gap_in(file: FileResult) -> _Gap | None:
    if file.status != FileStatus.AUDITED:
        return _Gap.NOT_READ
    reasons = [entry.reason for entry in file.not_checked if entry.check in ("contrast", SOME_COLOURS)]
    if not reasons:
        return None
    if lacks_layout(file):
        return _Gap.NO_LAYOUT
    if unread := unread_styles(file):
        return _Gap.UNFETCHED_STYLES if any(it.endswith(FETCHABLE) for it in unread) else _Gap.UNREAD_STYLES
    if any(reason.endswith(WITHOUT_STYLES) for reason in reasons):
        return _Gap.NO_STYLES
    return _Gap.NO_PROBES if WITHOUT_PROBES in reasons else _Gap.UNKNOWN_COLOURS


def _in_words(gap: _Gap, files: list[FileResult]) -> str:
    count = counted(len(files), "file")
    if gap in (_Gap.UNREAD_STYLES, _Gap.UNFETCHED_STYLES):
        names = Counter(name for file in files for name in sorted(unread_styles(file)))
        example = "such as " * (len(names) > 1) + names.most_common(1)[0][0]
        return f"the styles of {count} could not be read ({example})"
    return {
        _Gap.NOT_READ: f"{count} could not be read whole",
        _Gap.NO_LAYOUT: f"the layout of {count} could not be read",
        _Gap.NO_STYLES: f"no stylesheet is known for {count}",
        _Gap.NO_PROBES: f"a quick audit judged it only in part in {count}",
        _Gap.UNKNOWN_COLOURS: f"some colours in {count} could not be worked out",
    }[gap]

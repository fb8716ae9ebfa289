"""One Office file under examination, and the places in it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from audits.engine.documents.collector import Collector
from audits.engine.documents.model import DocumentFix, DocumentOptions, Reading
from audits.engine.errors import FileError
from audits.engine.findings import Confidence, FileStatus, NotChecked
from studio.formats.ooxml import AccessRestricted, Element, Package, PackageError

RESTRICTED_RULES = {"docx": "DOCX-E008", "xlsx": "XLSX-E008", "pptx": "PPTX-E007"}
MAX_FINDINGS_PER_RULE = 5000
# These fill in a property that was empty. The others change text, names or order, by which a macro finds things.
UNSEEN_BY_MACROS = ("title", "language", "alt", "cell-alt")


class Place(NamedTuple):
    part: str
    location: str  # as a person finds it
    key: str = ""  # names the slide or sheet however it is moved or renamed
    inherited_from: str | None = None
    hidden: bool = False
    slide: int | None = None
    box: tuple[float, ...] | None = None  # as shares of the slide


class Survey:
    def __init__(self, package: Package, path: str, options: DocumentOptions) -> None:
        self.package = package
        self.options = options
        self.collector = Collector(path, package.kind)
        self.result = self.collector.result
        self.images: dict[str, tuple[str, bytes | None]] = {}  # digest and thumbnail, by part
        self._signed = package.is_signed
        self._has_macros = has_macros(package)
        self._likenesses: Counter[str] = Counter()
        self._counts: Counter[str] = Counter()

    def identify(self, place: Place, likeness: str) -> str:
        """Numbers like things, sound or not, so that mending one leaves the fingerprints of the others."""
        likeness = f"{place.key} {likeness}"
        self._likenesses[likeness] += 1
        return f"{likeness} #{self._likenesses[likeness]}"

    def add(self, rule: str, place: Place, likeness: str, *, fix: DocumentFix | None = None, **details: Any) -> None:
        self._counts[rule] += 1
        if self._counts[rule] > MAX_FINDINGS_PER_RULE:
            return
        if place.hidden:  # nobody meets it until it is shown, so it should not block
            details["confidence"] = Confidence.LOW
        if fix and self._has_macros and fix.action not in UNSEEN_BY_MACROS:
            fix.not_compared = [*fix.not_compared, "what the file's macros do"]
        details.setdefault("inherited_from", place.inherited_from)
        details |= {"slide": place.slide, "box": list(place.box) if place.box else None}
        finding = self.collector.add(rule, place.location, likeness, fix=None if self._signed else fix, **details)
        if fix and self._signed:
            finding.suggestion += " The studio does not repair a signed file, since that would void the signature."

    def pass_over(self, check: str, reason: str, places: Iterable[str] = ()) -> None:
        self.result.not_checked.append(NotChecked(check=check, reason=reason, places=list(places)))

    def note_missing(self, names: list[str]) -> None:
        if names:
            self.result.status = FileStatus.PARTIAL
            self.result.error = f"The file is damaged: it lists {', '.join(names)}, but does not hold it."

    def finish(self) -> Reading:
        overflowing = {rule: count for rule, count in self._counts.items() if count > MAX_FINDINGS_PER_RULE}
        for rule, count in overflowing.items():
            self.pass_over(rule, f"only the first {MAX_FINDINGS_PER_RULE:,} of {count:,} findings are listed")
        if self._signed:
            self.pass_over("repairs", "the file is signed, and a repair would void the signature")
        reading = self.collector.finish()
        # A fix would bring an unlisted finding into view, which no new audit could tell from one that it caused.
        for finding in reading.result.violations:
            if finding.rule_id in overflowing and finding.fingerprint in reading.fixes:
                del reading.fixes[finding.fingerprint]
                finding.fix = "plan"
        return reading


def has_macros(package: Package) -> bool:
    return bool(package.related(package.main, "vbaProject", "xlMacrosheet", "xlIntlMacrosheet"))


@contextmanager
def opened(source: Path | bytes, kind: str) -> Iterator[Package]:
    try:
        with Package(source, kind) as package:
            yield package
    except PackageError as error:
        raise FileError(str(error)) from error


def survey_file(file: Path, path: str, kind: str, options: DocumentOptions, check: Callable[[Survey], None]) -> Reading:
    try:
        with opened(file, kind) as package:
            survey = Survey(package, path, options)
            check(survey)
            return survey.finish()
    except FileError as error:
        if not isinstance(error.__cause__, AccessRestricted):
            raise
    collector = Collector(path, kind)
    collector.add(RESTRICTED_RULES[kind], "whole file", "rights management")
    collector.result.unreadable = "Rights management restricts access to it."
    collector.result.status = FileStatus.PARTIAL
    collector.result.error = "Rights management has encrypted the file, so its content was not checked."
    return collector.finish()


def address(part: str, element: Element) -> str:
    """Where an element is, for a fix's target: "word/document.xml#0/4/1"."""
    steps = []
    while (parent := element.getparent()) is not None:
        steps.append(str(parent.index(element)))
        element = parent
    return f"{part}#{'/'.join(reversed(steps))}"


def attribute(parent: Element | None, path: str, name: str) -> str | None:
    """An attribute of the first element on a path, where any step may be absent."""
    found = None if parent is None else parent.find(path)
    return None if found is None else found.get(name)


def integer(text: str | None, default: int = 0) -> int:
    try:
        return int(text or "")
    except ValueError:
        return default


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]

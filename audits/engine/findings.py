"""What an audit yields. These types are the JSON report's entries, so their fields are public."""

from enum import StrEnum
from typing import Literal

import msgspec


class Severity(StrEnum):
    CRITICAL = "critical"
    MODERATE = "moderate"
    LOW = "low"


class Confidence(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class FileStatus(StrEnum):
    AUDITED = "audited"
    PARTIAL = "partial"
    FAILED = "failed"


FixGrade = Literal["safe", "review", "input", "plan"]
Change = Literal["new", "persistent", "regressed"]


class Record(msgspec.Struct, rename="camel", kw_only=True):
    """Plain data whose JSON keys are camelCase. Convert with msgspec.to_builtins and msgspec.convert."""


class Excerpt(Record, kw_only=True):
    """The source line of a finding, shortened around the element when it is long."""

    text: str
    start: int  # where the element's start tag begins in `text`, from 0
    length: int


class ComponentStep(Record, kw_only=True):
    """A component on the way from a finding's line to the element at fault, and where the way goes on inside it."""

    name: str
    path: str
    line: int
    column: int
    excerpt: Excerpt | None = None


class Repeat(Record, kw_only=True):
    """A further element of the file that a question is about."""

    line: int | None
    column: int | None
    fingerprint: str


class Finding(Record, kw_only=True):
    rule_id: str
    aliases: list[str] = []
    severity: Severity
    confidence: Confidence
    message: str
    suggestion: str
    wcag: list[str] = []
    act: list[str] = []
    pdfua: list[str] = []
    en301549: list[str] = []  # its clauses, when that is the standard
    line: int | None = None
    column: int | None = None
    selector: str = ""
    location: str = ""
    fingerprint: str = ""
    fix: FixGrade | None = None
    change: Change | None = None
    contrast_ratio: float | None = None
    required_ratio: float | None = None
    excerpt: Excerpt | None = None
    when: str | None = None  # "when `Model.HasPhoto` is false", "when the dialog is open"
    reaches: list[str] = []  # the pages that show this layout, include or component
    components: list[ComponentStep] = []  # where its line uses a component: outermost first
    also_at: list[Repeat] = []  # where the same question arises again. One answer covers them all
    suppressed_because: str | None = None
    lineage: str = ""  # the start tags down to the element, with what a selector can ask of them
    twins: int = 1  # how many findings in the file differ from this one only by their order, itself included
    element_digest: str = ""  # changes when the element or its content does, but not when it is reformatted
    # A shared value at fault, such as `--muted` or the class `text-gray-400`; or what a question depends on: `<Icon>`.
    cause: str | None = None
    cause_at: str | None = None  # where that is written, as path:line
    inherited_from: str | None = None  # the part of a document's template that holds it, such as "footer"
    page: int | None = None  # in a PDF, from 1
    slide: int | None = None  # in a presentation, from 1
    box: list[float] | None = None  # on that page or slide: left, top, right and bottom, as shares of its size


SOME_COLOURS = "colours"  # the check that names text whose colour only the running app knows
PAGES_LEFT = "pages"  # the check that a crawl names when it stops at its limit

# How the reasons in `NotChecked` end. A stored report has nothing else to tell these causes by.
FETCHABLE = " (an npm package)"  # after the name of a sheet that --fetch-styles would get
UNCOMPILED = " (does not compile: "  # between a sheet's place and the compiler's message
WITHOUT_STYLES = "so only values that the files declare were judged"
WITHOUT_PROBES = "--quick leaves out the probes that act on a page"


INFERRED_TAGS = "inferred tags"  # the check that is left open while nobody has confirmed a PDF's inferred tags


class NotChecked(Record, kw_only=True):
    check: str
    reason: str
    unread_styles: list[str] = []  # where the cause is styles that the file refers to and that could not be read
    opaque_components: dict[str, int] = {}  # where it is components that could not be followed: the uses of each
    places: list[str] = []  # where it was left out only in these: locations, or a PDF's page numbers


class Choice(Record, kw_only=True):
    """One of the answers that a fix's question offers."""

    value: str  # what a person gives as the answer
    label: str


class DocumentFacts(Record, kw_only=True):
    title: str | None = None
    author: str | None = None
    language: str | None = None
    created: str | None = None  # ISO 8601
    modified: str | None = None
    producer: str | None = None
    template_name: str | None = None  # only where it means something: never "Normal"
    template_digest: str | None = None  # of styles, theme, headers, footers, masters and layouts


class FileResult(Record, kw_only=True):
    path: str
    module_id: str
    ui_type: str
    status: FileStatus = FileStatus.AUDITED
    error: str | None = None
    excluded_by: str | None = None  # the setting that kept it from being audited. A report lists it under `excluded`
    score: int | None = None  # analysis fills in score and grade
    grade: str | None = None
    violations: list[Finding] = []
    needs_review: list[Finding] = []
    suppressed: list[Finding] = []
    not_checked: list[NotChecked] = []
    shared_faults: dict[str, list[Finding]] = {}  # seen in layouts and includes that were not audited, by their path
    dropped: int = 0  # results that were left out because only a stand-in for an unknown value caused them
    dropped_results: list[Finding] = []  # those, on request, each with its reason in `suppressed_because`
    controls: int = 0
    sound_controls: int = 0  # those with a valid role and a name
    digest: str = ""  # of the file's bytes, by which it is known again under another name
    whole_page: bool = False  # so the rules for title, language and landmarks applied
    uses: list[str] = []  # the layouts and includes that it is composed with
    unreadable: str | None = None  # why assistive technology cannot read this document at all
    document: DocumentFacts | None = None


class Box(Record, kw_only=True):
    """In the pixels of a page's screenshot."""

    left: int
    top: int
    width: int
    height: int


class TabStop(Record, kw_only=True):
    name: str
    box: Box | None  # None where it is out of sight


class SpokenLine(Record, kw_only=True):
    depth: int
    role: str
    name: str
    states: list[str] = []


class PageView(Record, kw_only=True):
    """A page as it loads; a template in the first of its variants."""

    screenshot: bytes  # WebP
    width: int
    height: int
    tab_stops: list[TabStop]
    transcript: list[SpokenLine]  # from Chromium's accessibility tree: an approximation of a screen reader
    is_transcript_cut: bool = False
    boxes: dict[str, Box] = {}  # by fingerprint


class Audit(Record, kw_only=True):
    files: list[FileResult]
    views: dict[str, PageView] = {}  # by path
    pictures: dict[str, bytes] = {}  # a PNG of the element, by fingerprint

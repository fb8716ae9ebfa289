"""The raw results of auditing one file, before each fault is given to the file that holds it. They are cached."""

from audits.engine.edits.model import Fix
from audits.engine.findings import Confidence, Finding, NotChecked, Record, Severity

Key = tuple[str, int, str, str]
Place = tuple[str, int]  # a file, and an offset in it


class Sighting(Record, kw_only=True):
    finding: Finding
    decided: bool
    holder: str  # the file whose source has the element, or the call of the component that has it
    offset: int
    inside: tuple[Place, ...] = ()  # from that call: each further call, and then the element
    likeness: str  # what the element is, in words that survive reformatting
    instance: str  # tells apart elements that share one place in the source
    framed_file: str | None = None
    in_furniture: bool = False
    assumes_page: bool = False  # it holds only where the component is used on the page's own background
    fixes: list[Fix] = []  # best first

    @property
    def key(self) -> Key:
        return self.holder, self.offset, self.instance, self.finding.rule_id

    @property
    def route(self) -> tuple[Place, ...]:
        return (self.holder, self.offset), *self.inside

    @property
    def rank(self) -> tuple[bool, int, int]:
        """Of several sightings of one fault, the lowest ranked is the worst and surest."""
        finding = self.finding
        return not self.decided, list(Severity).index(finding.severity), list(Confidence).index(finding.confidence)


class Dropped(Record, kw_only=True):
    """A result that the doubts left out."""

    key: Key
    finding: Finding | None = None  # only on request


class Gap(Record, kw_only=True):
    """A region that could not be read."""

    holder: str
    reason: str


class Examination(Record, kw_only=True):
    path: str
    ui_type: str
    failure: str | None = None
    has_timed_out: bool = False  # these two failures may be the machine's
    was_lost: bool = False
    digest: str = ""
    whole_page: bool = False
    rendered: bool = False  # false for an include that was left to the pages that use it
    includes: set[str] = set()
    layouts: set[str] = set()
    sightings: list[Sighting] = []
    dropped: list[Dropped] = []
    gaps: list[Gap] = []
    not_checked: list[NotChecked] = []
    controls: set[tuple[str, int]] = set()  # holder and offset
    used: set[Place] = set()  # the elements and calls that it showed of the components that it followed
    used_on_other_ground: set[tuple[str, int, int]] = set()  # the definitions that it uses on another background
    answers: dict[str, str] = {}  # see ProjectFiles

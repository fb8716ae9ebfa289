"""What a repair is asked, and what it answers. The same types serve markup and documents."""

from audits.engine.findings import Audit, FixGrade, Record
from audits.engine.fixes.model import Hunk


class RepairRequest(Record, kw_only=True):
    """Findings are named by their fingerprints in the audit of the files as they were sent."""

    grades: list[FixGrade] = ["safe"]  # the fixes to apply, unless `only` names them
    only: list[str] | None = None
    answers: dict[str, str] = {}  # a person's words for fixes of grade `input`, which are then applied too
    passed_over: dict[str, int] = {}  # how many of a finding's ways to mend it have been turned down
    modes: dict[str, str] = {}  # the policy's `fixes`, by rule: auto, suggest, plan or off


class Proposal(Record, kw_only=True):
    """What can be done about one finding. Grade `plan` has no edit, and `reason` says what to do instead."""

    fingerprint: str
    path: str
    rule_id: str
    grade: FixGrade
    reason: str
    hunks: list[Hunk] = []  # in a document: the value before and after, with line 0
    question: str | None = None
    may_be_blank: bool = False  # an empty answer means something: the image is decoration
    subject: str | None = None  # proposals that share one, such as an image, can share an answer
    other_ways: int = 0  # how many more there are to offer
    applied: bool = False  # it is in `files`: its finding went, and none came
    problem: str | None = None  # why it was asked for but not applied


class Repair(Record, kw_only=True):
    before: Audit
    after: Audit  # of the repaired files
    proposals: list[Proposal]  # one for each violation in `before`
    files: dict[str, bytes] = {}  # those that changed, stylesheets too, whole
    pictures_after: dict[str, bytes] = {}  # a PNG of each mended element, by its fingerprint in `before`

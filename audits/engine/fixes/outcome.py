"""What a repair is asked, and what it answers. The same types serve markup and documents."""

import msgspec

from audits.engine.edits.model import Hunk
from audits.engine.findings import Audit, Choice, Finding, FixGrade, PageView, Record


class RepairRequest(Record, kw_only=True):
    """Findings are named by their fingerprints in the audit of the files as they were sent."""

    grades: list[FixGrade] = msgspec.field(default_factory=lambda: ["safe"])  # to apply, unless `only` is given
    only: list[str] | None = None
    answers: dict[str, str] = {}  # a person's words for fixes of grade `input`, which are then applied too
    expressions: dict[str, str] = {}  # answers that are expressions of the template, such as `p.name`
    passed_over: dict[str, int] = {}  # how many of a finding's ways to mend it have been turned down
    modes: dict[str, str] = {}  # the policy's `fixes`, by rule: auto, suggest, plan or off
    modes_by_path: dict[str, dict[str, str]] = {}  # where a module has its own
    previews: bool = False  # for the questions that stay open
    in_place: bool = False  # the caller will write under the root, so a read-only file gets no fix

    def mode_for(self, path: str, rule_id: str) -> str | None:
        return self.modes_by_path.get(path, self.modes).get(rule_id)


class Proposal(Record, kw_only=True):
    """What can be done about one finding. Grade `plan` has no edit, and `reason` says what to do instead."""

    fingerprint: str
    path: str
    rule_id: str
    grade: FixGrade
    reason: str
    hunks: list[Hunk] = []  # in a document: the value before and after, with line 0
    question: str | None = None
    answer_key: str = ""  # what to file an answer under next time, so after the files are written if they will be
    choices: list[Choice] = []  # where there are any, the answer is the value of one
    may_be_other: bool = False  # the choices are only the likely answers, as for a language
    markup: str = ""  # for a question: the source from the element on, as one line
    table: list[list[str]] = []  # the first rows of the table that the fix is about
    value: str = ""  # the answer as it was written, or the value that a document was given
    expression_example: str | None = None  # where an expression may answer: one as this template spells it
    may_be_blank: bool = False  # an empty answer means something: the image is decoration
    subject: str | None = None  # proposals that share one, such as an image, can share an answer
    way: int = 0  # how many ways come before this one. Pass over one more to get the next
    other_ways: int = 0  # how many more there are to offer
    applied: bool = False  # it is in `files`: its finding went, and none came
    verified: bool = False  # it is applied, and the proof showed that nothing else changed
    not_compared: list[str] = []  # what the proof could not compare, each as a phrase
    problem: str | None = None  # why it was asked for but not applied


class Repair(Record, kw_only=True):
    before: Audit
    after: Audit  # of the repaired files
    proposals: list[Proposal]  # one for each violation in `before`
    uncovered: list[tuple[Finding, Proposal]] = []  # what a fix brought to light, as tags do figures
    files: dict[str, bytes] = {}  # those that changed, stylesheets too, whole
    new_names: dict[str, str] = {}  # of those that were converted from an older format
    digests: dict[str, str] = {}  # of those files as they were audited
    untouchable: dict[str, str] = {}  # files that had fixes but could not be edited, and why
    views_after: dict[str, PageView] = {}  # of the pages that the fixes reach, when `before` has views
    previews: dict[str, bytes] = {}  # of what a question is about, by fingerprint. A PNG or an SVG
    pictures_after: dict[str, bytes] = {}  # a PNG of each mended element, by its fingerprint in `before`

    @property
    def all_proposals(self) -> list[Proposal]:
        return [*self.proposals, *(it for _, it in self.uncovered)]

    def findings(self) -> dict[str, Finding]:
        """Those of all the proposals, by fingerprint."""
        first = [it for file in self.before.files for it in file.violations]
        return {it.fingerprint: it for it in (*first, *(it for it, _ in self.uncovered))}


def gaps_in(proposal: Proposal) -> list[str]:
    """What was not compared. It is never empty for a fix that is applied and not verified."""
    return proposal.not_compared or ["what else it changes"] * (proposal.applied and not proposal.verified)

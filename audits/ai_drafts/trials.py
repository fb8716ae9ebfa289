from audits.engine.findings import Record


class Entry(Record, kw_only=True):
    """A finding, in short."""

    path: str
    line: int | None
    rule_id: str
    severity: str
    message: str


class Caution(Record, kw_only=True):
    """Something that the rewrite did, and that no audit would object to."""

    kind: str
    title: str
    examples: list[str]
    count: int


class Outcome(Record, kw_only=True):
    status: str
    score: int | None


class Trial(Record, kw_only=True):
    """The run's files, audited with the rewrite in place."""

    before: Outcome
    after: Outcome
    gone: list[Entry]
    come: list[Entry]
    staying: list[Entry]  # in the rewritten file
    unsettled: list[Entry]  # new questions and suppressed findings; a finding that turned into one has not gone
    unreadable: list[str]  # why files can no longer be audited whole
    cautions: list[Caution]

    @property
    def needs_care(self) -> bool:
        return bool(self.cautions or self.come or self.unsettled)

"""What a studio tells `audit --like` about a run. The API encodes it and the command line decodes it."""

from audits.analysis.baseline import Baseline
from audits.analysis.decisions import Decision
from audits.analysis.policy.model import Layer
from audits.engine.findings import Record


class RunTerms(Record, kw_only=True):
    run: int
    commit: str
    profile: str
    dialect: str
    quick: bool
    environment: str
    module_id: str
    policy: list[Layer]
    baseline: Baseline | None
    decisions: list[Decision]
    trusts_comments: bool
    paths: list[str]  # the files that the run audited
    folders: list[str]
    inputs: dict[str, str]  # the SHA-256 of every uploaded file except settings files
    unreadable: dict[str, str]
    settings: dict[str, bytes]  # the settings files that applied
    is_lifted: bool
    is_held: bool
    notices: list[str]

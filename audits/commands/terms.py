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
    paths: list[str]  # what it was asked to audit
    folders: list[str]
    inputs: dict[str, str]  # every file that it was given but its settings, with the SHA-256
    unreadable: dict[str, str]
    settings: dict[str, bytes]  # the settings files that counted
    is_lifted: bool
    is_held: bool
    notices: list[str]

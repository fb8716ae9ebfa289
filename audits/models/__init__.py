"""Project → Trace → Run → AuditedFile → StoredFinding, and what people decide about them."""

from audits.models.badges import Badge
from audits.models.branches import Branch, BranchFile, CurrentFinding, FixSincePin, PinnedBaseline, SettingsFile
from audits.models.chunks import RunChunk
from audits.models.overrides import Override, OverrideState, Scope
from audits.models.releases import Release, ReleaseState
from audits.models.results import AuditedFile, FindingKind, StoredFinding
from audits.models.traces import Run, RunInput, Status, Trace
from audits.models.triage import Answer, Assignment, Note

__all__ = [
    "Answer",
    "Assignment",
    "AuditedFile",
    "Badge",
    "Branch",
    "BranchFile",
    "CurrentFinding",
    "FindingKind",
    "FixSincePin",
    "Note",
    "Override",
    "OverrideState",
    "PinnedBaseline",
    "Release",
    "ReleaseState",
    "Run",
    "RunChunk",
    "RunInput",
    "Scope",
    "SettingsFile",
    "Status",
    "StoredFinding",
    "Trace",
]

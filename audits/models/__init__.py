"""Project → Trace → Run → AuditedFile → StoredFinding."""

from audits.models.results import AuditedFile, FindingKind, StoredFinding
from audits.models.traces import Run, RunInput, Status, Trace

__all__ = ["AuditedFile", "FindingKind", "Run", "RunInput", "Status", "StoredFinding", "Trace"]

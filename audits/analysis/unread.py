"""A file that was not read, or only in part, stands before the gate as one finding of its own.

So a baseline remembers it and an override covers it as they do any finding, for as long as its bytes stay the same.
"""

from audits.engine.findings import Confidence, FileResult, FileStatus, Finding, Severity
from audits.engine.fingerprint import fingerprint

NOT_AUDITED = "not-audited"


def unread_fingerprint(path: str, digest: str) -> str:
    return fingerprint(path, NOT_AUDITED, digest, 0)


def unread_finding(file: FileResult) -> Finding | None:
    """None for a file that was read whole."""
    if file.status == FileStatus.AUDITED:
        return None
    return Finding(
        rule_id=NOT_AUDITED,
        severity=Severity.CRITICAL,
        confidence=Confidence.HIGH,
        message=file.error or "The file could not be audited.",
        suggestion="Fix the cause, exclude the file in the policy, or request an override.",
        fingerprint=unread_fingerprint(file.path, file.digest),
        element_digest=file.digest,
    )

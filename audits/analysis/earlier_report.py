"""A JSON report as a baseline."""

import codecs

import msgspec
from msgspec.structs import replace

from audits.analysis.baseline import Baseline, Known, KnownFile, as_known
from audits.analysis.report import Report
from audits.analysis.unread import NOT_AUDITED, unread_fingerprint
from audits.engine.errors import AuditError
from audits.engine.findings import Confidence, FileStatus, Record, Repeat, Severity

SCHEMA_VERSION = 1


class _Suppressed(Known, kw_only=True):
    confidence: str = ""


class _Question(Record):
    fingerprint: str = ""
    also_at: list[Repeat] = []


class _File(Record):
    path: str
    status: str = FileStatus.AUDITED
    digest: str = ""
    score: int | None = None
    violations: list[Known] = []
    suppressed: list[_Suppressed] = []
    needs_review: list[_Question] = []


class _Report(Record):
    """Only what a baseline needs, so that reports of other versions serve too."""

    schema_version: int
    files: list[_File]
    commented_out: set[str] = set()
    carried: list[KnownFile] = []


def baseline_from(report_json: bytes, name: str, excuses: bool = True) -> Baseline:
    # Windows PowerShell's `>` writes UTF-16.
    encoding = "utf-16" if report_json.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        report = msgspec.json.decode(report_json.decode(encoding), type=_Report)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise AuditError(f"The baseline {name} is not a report from `audit --format json`: {error}") from error
    if report.schema_version != SCHEMA_VERSION:
        raise AuditError(f"The baseline {name} has schemaVersion {report.schema_version}, which this version lacks.")
    return Baseline(name=name, files=known_files(report), excuses=excuses)


def known_files(report: Report | _Report) -> list[KnownFile]:
    """What a later run needs to know of this one. The report is left as it is."""
    known = {it.path: replace(it, findings=list(it.findings)) for it in report.carried}
    commented_out = set(report.commented_out)
    for file in report.files:
        entry = known.setdefault(file.path, KnownFile(path=file.path))
        if entry.score is None:  # else the file was not read whole, and its earlier self is carried
            entry.digest, entry.score = file.digest, file.score
        if file.status != FileStatus.AUDITED and file.digest:
            unread = unread_fingerprint(file.path, file.digest)
            entry.findings.append(Known(fingerprint=unread, rule_id=NOT_AUDITED, severity=Severity.CRITICAL))
        entry.questions = [it.fingerprint for it in file.needs_review]
        entry.questions += [other.fingerprint for it in file.needs_review for other in it.also_at]
        entry.findings += [as_known(it) for it in file.violations]
        entry.findings += [
            as_known(it, commented_out=it.fingerprint in commented_out, was_doubt=it.confidence == Confidence.LOW)
            for it in file.suppressed
        ]
    return list(known.values())

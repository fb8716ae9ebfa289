"""The .a11y-office-config.json and .a11y-pdf-config.json files that teams keep for other scanners."""

import posixpath
from typing import Annotated, Literal

import msgspec

from audits.engine.config import OFFICE_CONFIG, PDF_CONFIG
from audits.engine.documents.formats import kind_of
from audits.engine.documents.model import Reading
from audits.engine.errors import FileError
from audits.engine.findings import FileResult, Finding, Record, Severity
from audits.engine.workspace import ProjectFiles, Workspace, folders_above

SEVERITY_NAMES = {Severity.CRITICAL: "error", Severity.MODERATE: "warning", Severity.LOW: "tip"}


class ScanSettings(Record, kw_only=True):
    enabled: bool = True
    disabled_rules: list[str] = []
    severity_filter: list[Literal["error", "warning", "tip"]] = msgspec.field(
        default_factory=lambda: ["error", "warning", "tip"]
    )
    max_file_size: Annotated[int, msgspec.Meta(gt=0)] | None = None  # in bytes


class _OfficeSettings(Record, kw_only=True):
    docx: ScanSettings = msgspec.field(default_factory=ScanSettings)
    xlsx: ScanSettings = msgspec.field(default_factory=ScanSettings)
    pptx: ScanSettings = msgspec.field(default_factory=ScanSettings)


def config_path(workspace: Workspace | ProjectFiles, path: str) -> str | None:
    """The settings file that governs a document: the nearest in its folder or above."""
    name = PDF_CONFIG if kind_of(path) == "pdf" else OFFICE_CONFIG
    candidates = (posixpath.join(folder, name) for folder in folders_above(path))
    return next(filter(workspace.exists, candidates), None)


class ScanConfig:
    """The settings for one document."""

    def __init__(self, workspace: Workspace, path: str) -> None:
        self._source = config_path(workspace, path)
        self.settings = ScanSettings()
        if self._source is None:
            return
        kind = kind_of(path) or ""
        try:
            text = workspace.source(self._source).text
            if kind == "pdf":
                self.settings = msgspec.json.decode(text, type=ScanSettings)
            else:
                self.settings = getattr(msgspec.json.decode(text, type=_OfficeSettings), kind)
        except (FileError, msgspec.DecodeError, RecursionError) as error:
            raise FileError(f"Its settings in {self._source} cannot be used: {error}") from error

    def turned_off(self, path: str) -> Reading:
        module, setting = posixpath.splitext(path)[0], f"enabled: false ({self._source})"
        return Reading(result=FileResult(path=path, module_id=module, ui_type=kind_of(path) or "", excluded_by=setting))

    def check_size(self, size: int) -> None:
        limit = self.settings.max_file_size
        if limit and size > limit:
            raise FileError(f"The file has {size:,} bytes, and maxFileSize in {self._source} allows {limit:,}.")

    def apply(self, reading: Reading) -> None:
        """What the settings leave out stays visible as suppressed, and is not repaired."""
        result = reading.result
        for finding in result.violations:
            if reason := self._why_left_out(finding):
                finding.suppressed_because = reason
                result.suppressed.append(finding)
                reading.fixes.pop(finding.fingerprint, None)
        result.violations = [it for it in result.violations if not it.suppressed_because]
        result.needs_review = [it for it in result.needs_review if not self._why_left_out(it)]

    def _why_left_out(self, finding: Finding) -> str | None:
        for rule in self.settings.disabled_rules:
            if rule.strip().upper() in (finding.rule_id, *finding.aliases):
                return f"{rule} is among the disabledRules in {self._source}"
        if SEVERITY_NAMES[finding.severity] not in self.settings.severity_filter:
            return f"The severityFilter in {self._source} leaves out {SEVERITY_NAMES[finding.severity]}s"
        return None

"""Findings and results made by hand, for what needs no browser."""

from itertools import count

from audits.engine.findings import Confidence, FileResult, FileStatus, Finding, Severity
from audits.engine.fingerprint import fingerprint

numbers = count()


def finding(severity="critical", confidence="high", **fields):
    usual = {"rule_id": "label", "message": "No label.", "suggestion": "Add one.", "wcag": ["4.1.2"], "line": 1}
    usual["fingerprint"] = fingerprint("a.html", "label", f"input {next(numbers)}", 0)
    return Finding(severity=Severity(severity), confidence=Confidence(confidence), **usual | fields)


def file(*violations, path="a.html", status="audited", **fields):
    module = path.rpartition(".")[0]
    return FileResult(
        path=path, module_id=module, ui_type="html", status=FileStatus(status), violations=list(violations), **fields
    )

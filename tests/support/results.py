"""Findings and results made by hand, for what needs no browser."""

from hashlib import sha256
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


def form(path, *names, rule_id="label", severity="critical", kind="violations", content="", **fields):
    """A file with one finding for each name, as the engine would name them. A name given twice makes twins."""
    findings = [
        finding(
            severity,
            "low" if kind == "needs_review" else "high",
            rule_id=rule_id,
            line=place + 1,
            fingerprint=fingerprint(path, rule_id, name, names[:place].count(name)),
            twins=names.count(name),
            element_digest=name + content,
            suppressed_because="It goes next week" if kind == "suppressed" else None,
        )
        for place, name in enumerate(names)
    ]
    result = file(path=path, digest=sha256(repr((names, kind, content)).encode()).hexdigest()[:32], **fields)
    setattr(result, kind, findings)
    return result

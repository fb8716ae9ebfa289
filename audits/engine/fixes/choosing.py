"""Which of the ways to mend a finding a request asks for."""

from collections.abc import Collection

from msgspec.structs import replace

from audits.engine.documents.model import DocumentFix
from audits.engine.findings import Finding
from audits.engine.fixes.model import Fix
from audits.engine.fixes.outcome import RepairRequest
from audits.engine.fixes.patching import PatchError, answered
from audits.engine.survey import Survey
from audits.engine.workspace import Workspace


def ways_for(
    path: str, finding: Finding, survey: Survey, request: RepairRequest, paths: Collection[str]
) -> list[Fix | DocumentFix]:
    """Stylesheets are edited wherever they are; markup only if it was asked for."""
    if request.mode_for(path, finding.rule_id) in ("plan", "off"):
        return []
    if document_fix := survey.document_fixes.get(finding.fingerprint):
        return [document_fix]
    fixes = survey.fixes.get(finding.fingerprint, [])
    return [fix for fix in fixes if all(it.path in paths or it.path.endswith(".css") for it in fix.edits)]


def is_asked_for(name: str, mode: str | None, fix: Fix | DocumentFix, request: RepairRequest) -> bool:
    if fix.grade == "input" or name in request.answers:
        return name in request.answers and fix.grade == "input"
    if request.only is not None:
        return name in request.only
    return mode != "suggest" and (fix.grade in request.grades or (mode == "auto" and bool(request.grades)))


def expression_example(fix: Fix | DocumentFix, workspace: Workspace) -> str | None:
    return None


def completed(fix: Fix | DocumentFix, name: str, request: RepairRequest, workspace: Workspace) -> Fix | DocumentFix:
    """With a person's answer in it, if it needs one. Raises PatchError."""
    answer = request.answers.get(name)
    if fix.grade != "input" or answer is None:
        return fix
    if isinstance(fix, Fix):
        return answered(fix, answer)
    words = "".join(filter(str.isprintable, " ".join(answer.split())))
    if not words and not fix.may_be_blank:
        raise PatchError("This fix needs some words.")
    return replace(fix, value=words)

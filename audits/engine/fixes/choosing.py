"""Which of the ways to fix a finding a request asks for, and with which answer."""

from collections.abc import Collection

from msgspec.structs import replace

from audits.engine.documents.model import DocumentFix
from audits.engine.edits.model import Fix
from audits.engine.edits.patching import JOINERS, PatchError, answered
from audits.engine.findings import Finding
from audits.engine.fixes.answers.expressions import example_for, looks_like_code, with_expression
from audits.engine.fixes.answers.given import among_choices, how_to_answer
from audits.engine.fixes.outcome import RepairRequest
from audits.engine.pipeline.survey import Survey
from audits.engine.pipeline.usage_index import STYLE_SOURCE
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
    return [fix for fix in fixes if all(it.path in paths or STYLE_SOURCE.search(it.path) for it in fix.edits)]


def is_asked_for(name: str, mode: str | None, fix: Fix | DocumentFix, request: RepairRequest) -> bool:
    is_answered = name in request.answers or name in request.expressions
    if fix.grade == "input" or is_answered:
        return is_answered and fix.grade == "input"
    if request.only is not None:
        return name in request.only
    return mode != "suggest" and (fix.grade in request.grades or (mode == "auto" and bool(request.grades)))


def expression_example(fix: Fix | DocumentFix, workspace: Workspace) -> str | None:
    """None where an expression cannot answer. `workspace` holds the files that the fix was proposed for."""
    return example_for(fix, workspace) if isinstance(fix, Fix) and fix.grade == "input" else None


def completed(fix: Fix | DocumentFix, name: str, request: RepairRequest, workspace: Workspace) -> Fix | DocumentFix:
    """With a person's answer in it, if it needs one. Raises PatchError, which says why the answer is refused."""
    if fix.grade != "input":
        return fix
    if name in request.expressions:
        if isinstance(fix, Fix) and example_for(fix, workspace):
            return with_expression(fix, request.expressions[name], workspace)
        raise PatchError(f"An expression cannot answer this question. {how_to_answer(fix.choices)}")
    if name not in request.answers:
        return fix
    answer = among_choices(" ".join(request.answers[name].split()), fix.choices, fix.may_be_other)
    words = "".join(it for it in answer if it.isprintable() or it in JOINERS).strip()
    if not words and not fix.may_be_blank and all(it.value for it in fix.choices):
        raise PatchError("This fix needs some words.")
    if isinstance(fix, DocumentFix):
        return replace(fix, value=words)
    if looks_like_code(words, fix.dialect):
        way_on = "Mark the answer as an expression, or give" if example_for(fix, workspace) else "Give"
        raise PatchError(
            f"“{words}” looks like template code, and people would hear it as typed. {way_on} plain words."
        )
    return answered(fix, words)

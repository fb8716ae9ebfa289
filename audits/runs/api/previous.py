"""What became of the findings that a sender says were there before. Nothing here reaches the gate."""

from collections.abc import Iterator, Sequence
from typing import Literal

from audits.analysis.baseline import Known, KnownFile, compare, identity
from audits.engine.findings import FileResult
from audits.engine.rules.catalog import RULES
from audits.runs.api.audit_request import PreviousViolation

Fate = Literal["persistent", "fixed", "unknown"]


def fates_of(claims: Sequence[PreviousViolation], files: Sequence[FileResult], standard: str) -> Iterator[Fate]:
    """Without a fingerprint, a claim stands for every finding of its rule."""
    present = {file.path: _names_in(file) for file in files}
    has_gone: dict[tuple[str, str], bool] = {}
    for claim in claims:
        name = identity(claim.fingerprint) if claim.fingerprint else claim.ruleId
        places = [file for file in files if claim.path in (None, file.path)]
        if any(name in present[file.path][0] for file in places):
            yield "persistent"
            continue
        for file in places:
            if (file.path, claim.ruleId) not in has_gone:
                has_gone[file.path, claim.ruleId] = _was_looked_for(claim.ruleId, file, standard)
        is_sure = places and all(has_gone[it.path, claim.ruleId] and name not in present[it.path][1] for it in places)
        yield "fixed" if is_sure else "unknown"


def _names_in(file: FileResult) -> tuple[set[str], set[str]]:
    """The rules and identities of its findings, and those of its questions."""
    found, asked = (
        {name for it in findings for name in (it.rule_id, identity(it.fingerprint))}
        for findings in ([*file.violations, *file.suppressed], file.needs_review)
    )
    return found, asked


def _was_looked_for(rule_id: str, file: FileResult, standard: str) -> bool:
    if not (rule := RULES.get(rule_id)):
        return False
    absent = Known(fingerprint="", rule_id=rule_id, severity=rule.severity, wcag=rule.wcag)
    return bool(compare(file, KnownFile(path=file.path, findings=[absent]), standard).fixed)

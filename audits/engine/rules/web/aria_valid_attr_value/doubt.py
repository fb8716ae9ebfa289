import re

from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.case import ELSEWHERE, STAND_IN, Case, Doubt

REFERENCE = re.compile(r"aria-(?:controls|describedby|labelledby|owns|activedescendant|details|errormessage|flowto)=")


def about_aria_value(case: Case) -> Doubt | None:
    complaints = [item for check in case.seen.checks for item in _as_list(check.data)]
    if not case.sees_everything or case.scene.is_template:
        # The element that an id names may be in another file, or in another branch.
        complaints = [item for item in complaints if not REFERENCE.search(item)]
        if any(check.id == "aria-errormessage" for check in case.seen.checks):
            return ELSEWHERE
    return None if any(not has_unknown(item) for item in complaints) else STAND_IN if complaints else ELSEWHERE


def _as_list(data: object) -> list[str]:
    return [str(item) for item in data] if isinstance(data, list) else [str(data)]

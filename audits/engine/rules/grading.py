"""The `weigh` and `choose_act` functions that several rules share."""

from audits.engine.findings import Finding, Severity
from audits.engine.rules.case import Case

CRITICAL_CONTRAST = 3
ACT_BY_ROLE = {"link": "c487ae", "menuitem": "m6b1q3", "button": "97a4e1"}


def weigh_contrast(case: Case, finding: Finding) -> None:
    if ratio := case.seen.detail("contrastRatio"):
        finding.contrast_ratio = ratio
        finding.required_ratio = required_ratio(case)
        is_at_rest = case.seen.state is None
        finding.severity = Severity.CRITICAL if ratio < CRITICAL_CONTRAST and is_at_rest else Severity.MODERATE


def required_ratio(case: Case) -> float:
    return float(str(case.seen.detail("expectedContrastRatio") or "4.5").partition(":")[0])


def act_by_role(case: Case) -> list[str]:
    return [ACT_BY_ROLE[case.seen.role]] if case.seen.role in ACT_BY_ROLE else list(case.rule.act)


def weigh_bypass(case: Case, finding: Finding) -> None:
    """Landmarks (ARIA11), headings (H69) and a menu that folds (SCR28) meet 2.4.1. Unseen markup may hold any."""
    if case.seen.detail("hasOtherBypass") or case.scene.opaque_elements:
        finding.wcag, finding.act = [], []


def weigh_advisory(case: Case, finding: Finding) -> None:
    """The check saw that the page meets the criterion in another way, so only the studio's own demand is left."""
    if case.seen.detail("meetsCriterion"):
        finding.wcag = []


def weigh_roleless(case: Case, finding: Finding) -> None:
    if case.seen.role:
        finding.wcag = [it for it in finding.wcag if it != "4.1.2"]

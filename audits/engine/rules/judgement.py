"""Turns what the browser observed in one scene into findings."""

from collections import Counter
from dataclasses import dataclass

from audits.engine.browser.network import path_of
from audits.engine.element_facts import content_digest, lineage_of
from audits.engine.findings import Confidence, Finding, Severity
from audits.engine.fingerprint import likeness_of
from audits.engine.markup.tree import Element
from audits.engine.rules.case import Case, Doubt
from audits.engine.rules.catalog import RULES
from audits.engine.rules.causes import explained_cases
from audits.engine.rules.doubts import doubt_about
from audits.engine.rules.wording import words_for
from audits.engine.sightings import Dropped, Sighting
from audits.engine.source import Span
from audits.engine.workspace import ProjectFiles

CRITICAL_CONTRAST = 3
# These look at the page as a whole, and name the element to show.
SHOWN_AT_RELATED = ("skip-link-missing", "hover-only", "motion-without-pause", "direction-missing")
NEED_A_PARENT = ("listitem", "option", "tab", "menuitem", "row", "treeitem")
ACT_BY_ROLE = {"link": "c487ae", "menuitem": "m6b1q3", "button": "97a4e1"}
ACT_BY_CHECK = {
    "important-letter-spacing": "24afc2",
    "important-word-spacing": "9e45ec",
    "important-line-height": "78fd32",
}


@dataclass
class Judged:
    case: Case
    sighting: Sighting


def judge(cases: list[Case], project: ProjectFiles, words_dropped: bool) -> tuple[list[Judged], list[Dropped]]:
    """Also returns what the doubts dropped, each with a finding if `words_dropped` is set."""
    repeats: Counter[tuple[str, int | None, str, bool]] = Counter()
    judged: dict[int, Judged] = {}
    left_out: list[Dropped] = []
    for case in cases:
        doubt = doubt_about(case)
        reason = doubt.dropped_because if doubt else None
        twins = (case.seen.rule, case.seen.node, case.seen.description, reason is None)
        repeats[twins] += 1
        if reason is None:
            judged[id(case)] = Judged(case, _sighting(case, doubt, repeats[twins], project))
            continue
        span, instance = _place(case, repeats[twins])
        finding = _sighting(case, doubt, repeats[twins], project).finding if words_dropped else None
        if finding:
            finding.confidence, finding.suppressed_because = Confidence.LOW, reason
        left_out.append(Dropped(key=(span.path, span.start, instance, case.seen.rule), finding=finding))

    for cause, effect in list(explained_cases([it.case for it in judged.values()])):
        kept, dropped = judged.get(id(cause)), judged.get(id(effect))
        if kept and dropped and (kept.sighting.decided or not dropped.sighting.decided):
            if dropped.sighting.decided == kept.sighting.decided:
                _absorb(kept.sighting.finding, dropped.sighting.finding)
            del judged[id(effect)]
    return list(judged.values()), left_out


def _place(case: Case, repeat: int) -> tuple[Span, str]:
    """Where in the source it is, and what tells it from other elements there."""
    anchor = _anchor(case)
    span = case.scene.span_of(anchor) if anchor else Span(case.scene.path, 0, 1)
    return span, f"{case.seen.description} {repeat}" if case.seen.made else anchor.tag if anchor else ""


def _sighting(case: Case, doubt: Doubt | None, repeat: int, project: ProjectFiles) -> Sighting:
    seen, rule, anchor = case.seen, RULES[case.seen.rule], _anchor(case)
    span, instance = _place(case, repeat)
    source = project.required_source(span.path)
    line, column = source.position(span.start)
    message, suggestion = words_for(case)
    question = doubt.question if doubt else None
    finding = Finding(
        rule_id=rule.id,
        severity=rule.severity,
        confidence=Confidence.LOW if question else (doubt and doubt.confidence) or Confidence.HIGH,
        message=as_question(message, question) if question else message,
        suggestion=suggestion,
        wcag=list(rule.wcag),
        act=_act_rules(case),
        line=line,
        column=column,
        selector=seen.selector,
        location=f"line {line}",
        excerpt=source.excerpt(span),
        lineage=lineage_of(anchor) if anchor else "",
        element_digest=content_digest(anchor) if anchor else "",
    )
    _weigh(finding, case)
    own_likeness = likeness_of(anchor) if anchor else "html"
    return Sighting(
        finding=finding,
        decided=question is None,
        holder=span.path,
        offset=span.start,
        likeness=f"{own_likeness} > {seen.description}" if seen.made and anchor else own_likeness,
        instance=instance,
        in_furniture=seen.in_furniture,
        framed_file=path_of(seen.frame) if seen.frame else None,
    )


def as_question(message: str, question: str) -> str:
    return f"Check: {message[0].lower()}{message[1:]} {question}"


def _anchor(case: Case) -> Element | None:
    return case.related[0] if case.seen.rule in SHOWN_AT_RELATED and case.related else case.anchor


def _weigh(finding: Finding, case: Case) -> None:
    if ratio := finding.rule_id.startswith("color-contrast") and case.seen.detail("contrastRatio"):
        finding.contrast_ratio = ratio
        finding.required_ratio = float(str(case.seen.detail("expectedContrastRatio") or "4.5").partition(":")[0])
        is_at_rest = case.seen.state is None
        finding.severity = Severity.CRITICAL if ratio < CRITICAL_CONTRAST and is_at_rest else Severity.MODERATE
        finding.cause = next((it.name for it in reversed(case.seen.remedy.colour) if it.name.startswith("--")), None)


def _act_rules(case: Case) -> list[str]:
    """axe lists every ACT rule that one of its rules touches; a finding fails just one."""
    seen = case.seen
    if seen.hidden_in or seen.state:
        return []  # ACT's rules apply to the page as it loads
    if seen.rule in ("button-name", "aria-command-name") and seen.role in ACT_BY_ROLE:
        return [ACT_BY_ROLE[seen.role]]
    if seen.rule == "avoid-inline-spacing":
        return [ACT_BY_CHECK[check.id] for check in seen.checks if check.id in ACT_BY_CHECK]
    if seen.rule == "aria-required-children":
        cut_off = (it for stray in case.related for it in stray.descendants())
        if any(it.attributes.get("role") in NEED_A_PARENT for it in cut_off):
            return [*RULES[seen.rule].act, *RULES["aria-required-parent"].act]
    return list(RULES[seen.rule].act)


def _absorb(cause: Finding, effect: Finding) -> None:
    cause.aliases = list(dict.fromkeys([*cause.aliases, effect.rule_id, *effect.aliases]))
    cause.wcag = list(dict.fromkeys([*cause.wcag, *effect.wcag]))
    cause.act = list(dict.fromkeys([*cause.act, *effect.act]))
    cause.severity = min(cause.severity, effect.severity, key=list(Severity).index)
    if effect.rule_id == "label-without-field":
        cause.suggestion = f"Tie the label on line {effect.line} to it: the label's for must equal the field's id."
    elif effect.rule_id == "functional-image-empty-alt":
        cause.suggestion = 'Its only content is an image with alt="". Write an alt that says what the control does.'
    elif effect.rule_id in ("link-name", "button-name", "aria-command-name"):
        cause.suggestion = "The image is all that its link or button holds, so name it after what the control does."

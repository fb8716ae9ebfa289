"""Turns what the browser observed in one scene into findings."""

from collections import Counter
from dataclasses import dataclass

from audits.engine.browser.network import path_of
from audits.engine.element_facts import content_digest, lineage_of
from audits.engine.findings import ComponentStep, Confidence, Finding, Severity
from audits.engine.fingerprint import likeness_of, likeness_of_call
from audits.engine.markup.components.authorship import own_classes, own_text
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import for_people
from audits.engine.rules.case import Case, Doubt
from audits.engine.rules.catalog import RULES
from audits.engine.rules.causes import explained_cases
from audits.engine.rules.doubts import doubt_about
from audits.engine.rules.doubts.visual import assumes_the_page
from audits.engine.rules.wording import words_for
from audits.engine.sightings import Dropped, Sighting
from audits.engine.source import Span
from audits.engine.workspace import ProjectFiles


@dataclass
class Judged:
    case: Case
    sighting: Sighting


def judge(cases: list[Case], project: ProjectFiles, describe_dropped: bool) -> tuple[list[Judged], list[Dropped]]:
    """Also returns what the doubts dropped, each with a finding if `describe_dropped` is set."""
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
        (*_, span), instance = _place(case, repeats[twins])
        finding = _sighting(case, doubt, repeats[twins], project).finding if describe_dropped else None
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


def _place(case: Case, repeat: int) -> tuple[list[Span], str]:
    """The failure's route through the source, and a key that tells it from other elements at that place."""
    anchor = _anchor(case)
    route = case.scene.route_of(anchor) if anchor else [Span(case.scene.path, 0, 1)]
    return route, f"{case.seen.description} {repeat}" if case.seen.made else anchor.tag if anchor else ""


def _sighting(case: Case, doubt: Doubt | None, repeat: int, project: ProjectFiles) -> Sighting:
    seen, rule, anchor = case.seen, case.rule, _anchor(case)
    (span, *inside), instance = _place(case, repeat)
    calls = call.chain() if anchor and (call := case.scene.call_of(anchor)) else []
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
        cause=for_people(doubt.cause) if doubt and doubt.cause else None,
        components=[_step(call.name, it, project) for call, it in zip(calls, inside, strict=True)],
        lineage=lineage_of(anchor) if anchor else "",
        element_digest=content_digest(anchor) if anchor else "",
    )
    if rule.weigh:
        rule.load(rule.weigh)(case, finding)
    if anchor and calls:
        own_likeness = likeness_of_call(calls[0].name, source.text[span.start : span.end], anchor)
    elif anchor:
        own_likeness = likeness_of(
            anchor, own_text(anchor, case.scene.variant), own_classes(anchor, case.scene.variant)
        )
    else:
        own_likeness = "html"
    return Sighting(
        finding=finding,
        decided=question is None,
        holder=span.path,
        offset=span.start,
        likeness=f"{own_likeness} > {seen.description}" if seen.made and anchor else own_likeness,
        inside=tuple(it[:2] for it in inside),
        instance=" ".join([instance, *(f"{it.path}:{it.start}" for it in inside)]),
        in_furniture=seen.in_furniture,
        assumes_page=assumes_the_page(case),
        framed_file=path_of(seen.frame) if seen.frame else None,
    )


def _step(name: str, span: Span, project: ProjectFiles) -> ComponentStep:
    source = project.required_source(span.path)
    line, column = source.position(span.start)
    return ComponentStep(name=name, path=span.path, line=line, column=column, excerpt=source.excerpt(span))


def as_question(message: str, question: str) -> str:
    return f"Check: {message[0].lower()}{message[1:]} {question}"


def _anchor(case: Case) -> Element | None:
    return case.related[0] if case.rule.shown_at_related and case.related else case.anchor


def _act_rules(case: Case) -> list[str]:
    """axe lists every ACT rule that one of its rules touches; a finding fails just one."""
    rule = case.rule
    if case.seen.hidden_in or case.seen.state:
        return []  # ACT's rules apply to the page as it loads
    return rule.load(rule.choose_act)(case) if rule.choose_act else list(rule.act)


def _absorb(cause: Finding, effect: Finding) -> None:
    cause.aliases = list(dict.fromkeys([*cause.aliases, effect.rule_id, *effect.aliases]))
    cause.wcag = list(dict.fromkeys([*cause.wcag, *effect.wcag]))
    cause.act = list(dict.fromkeys([*cause.act, *effect.act]))
    cause.severity = min(cause.severity, effect.severity, key=list(Severity).index)
    if suggestion := RULES[effect.rule_id].suggestion_for_cause:
        cause.suggestion = suggestion.format(line=effect.line)

"""Asks for the name of an element inside a component, and writes it on the call, under the prop that leads there."""

import re
from collections.abc import Iterator

from audits.engine.edits.model import ANSWER, Fix
from audits.engine.markup.pieces import Call
from audits.engine.rules.site import Site
from audits.engine.source import Span

# As in aria-label={label}, :aria-label="props.label", [attr.aria-label]="label()" and aria-label="@Label".
BOUND_TO = r"""(?:{name}=(?:\{{|"@)|:{name}="|\[(?:attr\.)?{name}]=")\s*(?:this\.)?(?:props\.)?(\w+)"""
HANDS_ON_THE_REST = re.compile(r"""\{\s*\.\.\.|v-bind="|@attributes=""")


def ways(site: Site) -> Iterator[Fix]:
    scene, rule = site.case.scene, site.case.rule
    if not (site.case.anchor and (innermost := scene.call_of(site.case.anchor))):
        return
    call, *inside = scene.route_of(site.case.anchor)
    prop: str | None = rule.name_attribute
    for span in reversed(inside):
        prop = prop and _prop_behind(prop, site.write.source_of(span), site.write.dialect)
    if prop and (end := _end_of_name(innermost.chain()[0], site)):
        edit = site.write.replace(Span(call.path, end, end), f" {site.write.spelt(prop, ANSWER)}")
        yield site.ask(rule.name_question, f"Passes your words to the component as {prop}.", edit, also=["name"])


def _prop_behind(attribute: str, start_tag: str, dialect: str) -> str | None:
    if bound := re.search(BOUND_TO.format(name=re.escape(attribute)), start_tag):
        return bound[1]
    # Vue hands what is no prop to a component's root element by itself. The second audit shows if this is that.
    return attribute if HANDS_ON_THE_REST.search(start_tag) or dialect == "vue" else None


def _end_of_name(call: Call, site: Site) -> int | None:
    opening = re.match(r"<[\w.:-]+(?=[\s/>])", site.write.source_of(call.span))
    return call.span.start + opening.end() if opening else None

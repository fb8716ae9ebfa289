"""Tells what a file wrote itself from what the components that it uses wrote for it."""

import html
import re
from bisect import bisect_left
from collections import Counter

from audits.engine.markup.components.marks import MODULE_SUFFIX
from audits.engine.markup.pieces import Call, ClosesClasses, OpensClasses
from audits.engine.markup.tree import Element
from audits.engine.markup.variants import TemplateVariant, variants_of
from audits.engine.source import Span

TAG = re.compile(r"""</?[A-Za-z](?:"[^"]*"|'[^']*'|[^'">])*>""")


def route_to(span: Span, call: Call | None) -> list[Span]:
    """Each call on the way to an element, outermost first, and then the element's own span."""
    return [*(it.span for it in call.chain()), span] if call else [span]


def own_text(element: Element, variant: TemplateVariant) -> str:
    """Its text without the words of the components in it, so that editing those does not rename its findings."""
    if not (element.start_tag and any(variant.calls)):
        return element.text
    first, last = (bisect_left(variant.starts, at) for at in (element.start_tag.end, element.end))
    author = variant.call_at(element.start)
    if all(call is author for call in variant.calls[first:last]):
        return element.text
    edges = [element.start_tag.end, *variant.starts[first:last], element.end]
    authors = [author, *variant.calls[first:last]]
    parts = (variant.text[start:end] for start, end, it in zip(edges, edges[1:], authors, strict=False) if it is author)
    return html.unescape(TAG.sub("", "".join(parts)))


def own_classes(element: Element, variant: TemplateVariant) -> list[str]:
    """Its classes as they are written, so that neither a branch nor a theme renames its findings."""
    classes, opened = Counter(element.classes), 0
    tag = element.start_tag
    for index in range(*(bisect_left(variant.starts, at) for at in (element.start, tag.end))) if tag else ():
        leaf, at = variant.leaves[index], variant.starts[index]
        if isinstance(leaf, OpensClasses):
            opened = at
            classes.update(html.unescape(next(variants_of(leaf.as_written())).text).split())
        elif isinstance(leaf, ClosesClasses):
            classes.subtract(html.unescape(variant.text[opened:at]).split())
    return [MODULE_SUFFIX.sub("", it) for it in classes.elements()]

"""Finds the choices that restyle a whole page, such as a class on <body>. Each branch is shown in each theme."""

from collections.abc import Collection

from audits.engine.markup.pieces import Choice
from audits.engine.markup.scene import Scene
from audits.engine.markup.tree import Element
from audits.engine.markup.variants import Decision


def theme_choices(scene: Scene, layouts: Collection[str]) -> list[Choice]:
    """Those in the start tag of an element around the page's content, and those by which a layout picks styles."""
    if not (scene.sheets and scene.variant.decisions):
        return []
    frames = {it for it in scene.elements if it.tag in ("html", "body")}
    if layouts:
        of_layout = {it for it in scene.elements if scene.span_of(it).path in layouts}
        outermost = (it for it in scene.elements if it not in of_layout and it.parent in of_layout)
        frames |= {around for it in outermost for around in it.ancestors() if around in of_layout}
    sheets = [it for it in scene.elements if it.tag == "style" or "stylesheet" in it.attributes.get("rel", "")]
    return [
        it.choice
        for it in scene.variant.decisions
        if any(_is_in_start_tag(it, element) for element in frames)
        or (it.choice.span.path in layouts and any(_picks(it, sheet) for sheet in sheets))
    ]


def _is_in_start_tag(decision: Decision, element: Element) -> bool:
    return element.start_tag is not None and element.start < decision.start < element.start_tag.end


def _picks(decision: Decision, sheet: Element) -> bool:
    return decision.start <= sheet.start < decision.end or _is_in_start_tag(decision, sheet)

"""Marks the elements that a component's scoped styles reach. Several components share a page."""

import zlib
from collections.abc import Collection

from audits.engine.markup.components.marks import HOST
from audits.engine.markup.scene import Scene
from audits.engine.markup.tree import Element


def marks_of(scope: str) -> dict[str, object]:
    """For scripts/scoping.js."""
    is_angular = not scope.endswith((".vue", ".razor", ".cshtml"))
    return {"own": _own(scope), "host": _host(scope), "everyCompound": is_angular}


def mark_scopes(scene: Scene, scopes: Collection[str]) -> None:
    for element in scene.elements:
        writer = scene.span_of(element).path
        marks = [_own(writer)] if writer in scopes and not _is_rendered_by_dotnet(element, writer) else []
        # In Vue, a parent's styles also reach the root of each component that it uses.
        call, around = scene.call_of(element), element.parent
        outer = scene.call_of(around) if around and not around.is_root else None
        while call and call.span.path.endswith(".vue") and not (outer and call in outer.chain()):
            marks += [_own(call.span.path)] * (call.span.path in scopes)
            call = call.parent
        marks += [_host(element.attributes[HOST])] if element.attributes.get(HOST) in scopes else []
        if marks:
            scene.marks[element] = dict.fromkeys(marks, "")


def _is_rendered_by_dotnet(element: Element, writer: str) -> bool:
    """Razor scopes only plain HTML: not what a component such as <InputText> or a tag helper renders."""
    tag = element.start_tag
    is_plain = tag is not None and tag.name.islower() and not any(it.name.startswith("asp-") for it in tag.attributes)
    return writer.endswith((".razor", ".cshtml")) and not is_plain


def _own(scope: str) -> str:
    return f"data-a11y-in-{zlib.crc32(scope.encode(errors='replace')):x}"


def _host(scope: str) -> str:
    return f"{_own(scope)}-host"

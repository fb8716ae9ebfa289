"""Puts a clickable <mat-icon> in Angular Material's icon button. The icon hides itself from screen readers."""

from audits.engine.edits.model import ANSWER, Fix
from audits.engine.rules.site import Site
from audits.engine.rules.web.click_without_keyboard import clickable

MAY_CHANGE = ("role", "name", "focus", "exposure", "look", "layout")
# These place the element in its parent or describe the control, so they go to the button.
MOVED = ("matsuffix", "matprefix", "maticonsuffix", "maticonprefix", "mattooltip", "aria-label")


def propose(site: Site) -> Fix | None:
    icon, write = site.element, site.write
    handlers = clickable.click_handlers(site)
    if not clickable.is_material_icon(icon) or len(handlers) != 1 or clickable.has_keys(icon):
        return None
    moved = {name: written.span for name in MOVED if (written := write.attribute(icon, name))}
    spans = [*moved.values(), *handlers]
    attributes = ["mat-icon-button", write.spelt("type", "button"), *map(write.source_of, spans)]
    if "aria-label" not in moved:
        has_tooltip = "mattooltip" in moved
        attributes.append(
            write.copied(icon, "mattooltip", "aria-label") if has_tooltip else write.spelt("aria-label", ANSWER)
        )
    edits = [
        *write.wrap(icon, f"<button {' '.join(attributes)}>", "</button>"),
        *map(write.remove_written, spans),
        *clickable.without_button_role(site),
    ]
    reason = "Puts the icon in a Material icon button, which needs MatButtonModule."
    if ANSWER in attributes[-1]:
        return site.ask("What does this control do?", reason, *edits)
    return site.fix("review", reason, *edits)

"""Ties a label to the field beside it."""

from audits.engine.edits.model import Fix
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.fixers.labelling import loose_label, reference_to
from audits.engine.rules.site import Site, quoted, siblings

MAY_CHANGE = ("name",)


def propose(site: Site) -> Fix | None:
    field, write = site.element, site.write
    label = loose_label(site)
    if label is None or not write.is_shown_whenever(label, field):
        return None
    if fix := _lend_id(label, site):
        return fix
    if not write.are_together(label, field):
        return None
    reference = reference_to(field, site, label.text, label)
    if reference is None:
        return _wrap(label, site)
    attribute, edits = reference
    old = write.attribute(label, "for") or write.attribute(label, "asp-for")
    tie = write.replace(old.span, attribute) if old else write.add(label, attribute)
    # A component may be used twice on a page, and a wrong `for` may be the right one with a wrong id.
    is_plain = not old and not (edits and site.case.scene.is_template)
    reason = f"Ties the label {quoted(label.text)} to its field."
    return site.fix("safe" if is_plain else "review", reason, tie, *edits)


def _lend_id(label: Element, site: Site) -> Fix | None:
    """Gives the field the id in the label's `for`. Fields in alternative branches all get the same id."""
    field, write, wanted = site.element, site.write, label.attributes.get("for")
    if "id" in field.attributes or field.start_tag is None or has_unknown(wanted):
        return None
    reason = f"Gives the field the id that its label {quoted(label.text)} points at."
    if wanted:
        # A copied label often keeps its `for`. The field would get the words of every such label as its name.
        others = (it for it in site.elements if it is not label)
        is_free = all(wanted not in (it.attributes.get("id"), it.attributes.get("for")) for it in others)
        return site.fix("review", reason, write.set(field, "id", wanted)) if is_free else None
    if write.are_together(label, field) or site.may_repeat(label):
        return None
    shared = site.new_id(label, label.text)
    reason = f"Ties the label {quoted(label.text)} to the field that is shown."
    return site.fix("review", reason, write.set(label, "for", shared), write.set(field, "id", shared))


def _wrap(label: Element, site: Site) -> Fix | None:
    field, write = site.element, site.write
    if write.has_directive(field) or not write.share_scope(label, field):
        return None
    dangling = [write.remove(label, "for")] if "for" in label.attributes else []
    reason = f"Puts the field inside its label {quoted(label.text)}, since a repeated field cannot have one id."
    if label in field.ancestors():
        return site.fix("review", reason, *dangling) if dangling else None
    if siblings(label, 1)[:1] == [field]:
        return site.fix(
            "review",
            reason,
            write.replace(write.end_tag(label), ""),
            write.after(field, "</label>"),
            *dangling,
        )
    if siblings(label, -1)[:1] == [field] and not dangling:
        opening = site.case.scene.span_of(label)
        return site.fix(
            "review",
            reason,
            write.before(field, write.source_of(opening)),
            write.replace(opening, ""),
            also=["tag"],
        )
    return None

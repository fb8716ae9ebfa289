"""Puts a label around a field and the bare text beside it, where the field cannot have an id."""

from audits.engine.edits.model import Fix
from audits.engine.rules.fixers.label_from_text import caption_span, words_beside
from audits.engine.rules.fixers.labelling import is_in_material_field
from audits.engine.rules.site import Site, quoted

MAY_CHANGE = ("name",)


def propose(site: Site) -> Fix | None:
    field, write = site.element, site.write
    if (found := words_beside(field)) is None or is_in_material_field(field) or write.has_directive(field):
        return None
    words, anchor, step = found
    if not isinstance(words, str) or anchor is not field or (caption := caption_span(words, field, step, site)) is None:
        return None
    reason, text = f"Makes a label of {quoted(words)}, beside the field.", write.source_of(caption)
    if step < 0:
        return site.fix("review", reason, write.replace(caption, f"<label>{text}"), write.after(field, "</label>"))
    return site.fix("review", reason, write.before(field, "<label>"), write.replace(caption, f"{text}</label>"))

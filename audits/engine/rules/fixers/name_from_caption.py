"""Makes an aria-label from the text beside a field, where a <label> cannot be tied to it or would move things."""

from audits.engine.edits.model import Fix
from audits.engine.rules.fixers.label_from_text import words_beside
from audits.engine.rules.site import Site, plain_words

MAY_CHANGE = ("name",)


def propose(site: Site) -> Fix | None:
    field, write, scene = site.element, site.write, site.case.scene
    if (found := words_beside(field)) is None or write.has_directive(field):
        return None
    caption = found[0]
    if not isinstance(caption, str) and not write.are_together(caption, field):
        return None
    name = plain_words((caption if isinstance(caption, str) else caption.text).strip().rstrip(":*"))
    if name is None or write.translation_call(scene.span_of(field).path):
        return None  # the copy would stay untranslated
    return site.fix(
        "review", f"Names the field “{name}”, after the words beside it.", write.set(field, "aria-label", name)
    )

"""Marks a field as required where its label says that it is."""

from audits.engine.edits.model import Fix
from audits.engine.rules.fixers.labelling import is_in_material_field
from audits.engine.rules.site import Site

MAY_CHANGE = ("state",)


def propose(site: Site) -> Fix | None:
    if is_in_material_field(site.element):
        return None  # Material writes this attribute itself, from the field's validators
    # `required` would also stop the form from being sent.
    edit = site.write.set(site.element, "aria-required", "true")
    return site.fix("review", "Adds `aria-required`, since the label shows that the field is required.", edit)

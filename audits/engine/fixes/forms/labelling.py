"""What the label fixes share."""

from audits.engine.fixes.model import Edit
from audits.engine.fixes.site import Site
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import has_unknown


def label_follows(field: Element) -> bool:
    return field.attributes.get("type", "").lower() in ("checkbox", "radio")


def reference_to(
    field: Element, site: Site, words: str = "", label: Element | None = None
) -> tuple[str, list[Edit]] | None:
    """The attribute by which a label names the field, with any edit that the field needs. None if no id is unique."""
    write = site.write
    if site.case.scene.is_template and not write.share_scope(label or field, field):
        return None
    if write.attribute(field, "asp-for") and not write.attribute(field, "id"):
        is_one_of_many = field.attributes.get("type") == "radio"  # they all get the model's one id
        return None if is_one_of_many else (write.copied(field, "asp-for", "asp-for"), [])
    if has_unknown(field.attributes.get("id")):
        return write.copied(field, "id", "for"), []
    is_shared = sum(it.attributes.get("id") == field.attributes.get("id", "\0") for it in site.elements) > 1
    if is_shared or site.may_repeat(field):
        return None
    value = field.attributes.get("value", "") if label_follows(field) else ""
    field_id, edits = site.id_for(field, field.attributes.get("name") or words, value)
    return write.spelt("for", field_id), edits


def is_in_material_field(field: Element) -> bool:
    return any(it.start_tag and it.start_tag.name == "mat-form-field" for it in field.ancestors())


def material_label(site: Site, text: str) -> Edit:
    """Angular Material lays out its own label and ties it to the field."""
    return site.write.before(site.element, f"<mat-label>{text}</mat-label>{site.write.line_break_before(site.element)}")


def has_room_for_label(site: Site) -> bool:
    field = site.element
    return not (site.write.has_directive(field) or any(it.tag in ("td", "th", "label") for it in field.ancestors()))


def new_label(site: Site, words: str) -> list[Edit]:
    """Writes a visible label beside the field or, where it cannot have an id or a sibling, around it."""
    field, write = site.element, site.write
    text = write.text(words)
    if is_in_material_field(field):
        return [material_label(site, text)]
    reference = reference_to(field, site, words) if _may_have_sibling(field, site) else None
    if reference is None:
        return (
            write.wrap(field, "<label>", f" {text}</label>")
            if label_follows(field)
            else write.wrap(field, f"<label>{text} ", "</label>")
        )
    label, gap = f"<label {reference[0]}>{text}</label>", write.line_break_before(field)
    placed = write.after(field, gap + label) if label_follows(field) else write.before(field, label + gap)
    return [*reference[1], placed]


def _may_have_sibling(field: Element, site: Site) -> bool:
    """A JSX expression yields one element, and a directive's condition would not cover the label."""
    if site.write.has_directive(field):
        return False
    if site.write.dialect not in ("jsx", "vue"):
        return True
    span = site.case.scene.span_of(field)
    before = site.write.project.required_source(span.path).text[: span.start].rstrip()
    return (
        field.parent is not None
        and not field.parent.is_root
        and before.endswith((">", "}"))
        and not before.endswith("=>")
    )

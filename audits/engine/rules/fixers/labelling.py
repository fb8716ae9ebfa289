"""What the label fixes share."""

from audits.engine.edits.model import Edit
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import has_unknown
from audits.engine.markup.vocabulary import FIELDS
from audits.engine.rules.site import Site, siblings

LEVELS_APART = 3


def label_follows(field: Element) -> bool:
    return field.attributes.get("type", "").lower() in ("checkbox", "radio")


def loose_label(site: Site) -> Element | None:
    """One beside the field that names nothing, or the one spare label in a group that holds no other field.

    Where fields share a group, nothing tells which of two labels with the same `for` is the copy.
    """
    field = group = site.element
    if beside := next((it for it in _spare_labels_beside(site) if _target_of(it, site) is None), None):
        return beside
    for _ in range(LEVELS_APART):
        group = group.parent or group
        inside = [group, *group.descendants()]
        if any(it is not field and it.tag in FIELDS and it.attributes.get("type") != "hidden" for it in inside):
            return None
        if labels := [it for it in inside if _is_spare(it, site)]:
            # A label after a text field is its own only where the two share a parent, as a floating label does.
            is_placed = labels[0].start < field.start or label_follows(field) or labels[0].parent is field.parent
            return labels[0] if len(labels) == 1 and is_placed else None
    return None


def _spare_labels_beside(site: Site) -> list[Element]:
    steps = (1, -1) if label_follows(site.element) else (-1,)
    beside = (it for step in steps for it in siblings(site.element, step)[:1])
    return [it for it in beside if isinstance(it, Element) and _is_spare(it, site)]


def _is_spare(label: Element, site: Site) -> bool:
    """Whether it names nothing, or, as a copied label does, another field that has a label of its own."""
    if label.tag != "label" or not label.text.strip():
        return False
    if any(it.tag in FIELDS and it is not site.element for it in label.descendants()):
        return False
    target, wanted = _target_of(label, site), label.attributes.get("for")
    if target is None:
        return True
    pointing = (it for it in site.elements if it is not label and it.attributes.get("for") == wanted)
    has_another = any(it.tag == "label" for it in (*pointing, *target.ancestors()))
    return has_another and target is not site.element and not has_unknown(wanted)


def _target_of(label: Element, site: Site) -> Element | None:
    wanted = label.attributes.get("for", "\0")
    return next((it for it in site.elements if it.tag in FIELDS and it.attributes.get("id") == wanted), None)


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


def has_room_for_label(site: Site, repeats_words: bool = False) -> bool:
    """A styled field gets a visible label only if its form has another label whose look can be copied."""
    field = site.element
    if is_in_material_field(field):
        return True
    if site.write.has_directive(field) or any(it.tag in ("td", "th", "label") for it in field.ancestors()):
        return False
    if "label-without-field" in site.finding.aliases or _spare_labels_beside(site) or loose_label(site):
        return False  # the label that is there would show beside the new one
    is_unstyled = not (field.classes or site.case.has_styles)
    return (is_unstyled and not repeats_words) or _label_of_like_field(site) is not None


def _label_of_like_field(site: Site) -> Element | None:
    """The label before another field of the form that has the same classes."""
    field = site.element
    form = next((it for it in field.ancestors() if it.tag == "form"), None)
    like = (it for it in (form.descendants() if form else ()) if it.tag in FIELDS and it.classes == field.classes)
    before = (node for it in like if it is not field for node in siblings(it, -1)[:1])
    return next((it for it in before if isinstance(it, Element) and it.tag == "label"), None)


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
    model = _label_of_like_field(site)
    classes = " ".join(it for it in model.classes if not has_unknown(it)) if model else ""
    attributes = " ".join([reference[0], *([write.spelt("class", classes)] if classes else [])])
    label, gap = f"<label {attributes}>{text}</label>", write.line_break_before(field)
    placed = write.after(field, gap + label) if label_follows(field) else write.before(field, label + gap)
    return [*reference[1], placed]


def _may_have_sibling(field: Element, site: Site) -> bool:
    """A JSX expression yields one element, and a directive's condition would not cover the label."""
    if site.write.has_directive(field):
        return False
    if not site.write.spelling.needs_single_root:
        return True
    span = site.case.scene.span_of(field)
    before = site.write.project.required_source(span.path).text[: span.start].rstrip()
    return (
        field.parent is not None
        and not field.parent.is_root
        and before.endswith((">", "}"))
        and not before.endswith("=>")
    )

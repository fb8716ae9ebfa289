"""Asks a person for a name, and writes it into the rule's `name_attribute`."""

import re
from urllib.parse import urljoin

from audits.engine.browser.network import path_of, url_of
from audits.engine.edits.model import ANSWER, Aspect, Fix
from audits.engine.markup.stylesheets import locate_static
from audits.engine.markup.tree import Element
from audits.engine.rules.fixers.labelling import is_in_material_field, material_label
from audits.engine.rules.site import Site
from audits.engine.workspace import digest

MAY_CHANGE = ("name",)
# A button shows its value, and a missing image its alt text. An empty one takes the image's role away.
SHOWN: tuple[Aspect, ...] = ("role", "look", "layout")

IMAGE_FILE = re.compile(r"(?i)\.(png|jpe?g|gif|webp|svg|bmp)$")


def propose(site: Site) -> Fix | None:
    element, rule, aliases = site.element, site.finding.rule_id, site.finding.aliases
    attribute, question = site.case.rule.name_attribute, site.case.rule.name_question
    if rule == "aria-input-field-name" and is_in_material_field(element):
        return site.ask(question, "Adds a visible label.", material_label(site, ANSWER), also=["text", "layout"])
    if rule == "label-content-name-mismatch" and "aria-labelledby" in element.attributes:
        return None
    if "functional-image-empty-alt" in aliases:
        element, attribute = next((it for it in element.descendants() if it.tag == "img"), element), "alt"
    names_a_control = rule == "image-alt" and any(alias.endswith("-name") for alias in aliases)
    fix = site.ask(
        "This image is all that its link or button holds. What does that do?" if names_a_control else question,
        f"Adds your words as its {attribute}.",
        site.write.set(element, attribute, ANSWER),
        also=SHOWN if attribute in ("alt", "value") else (),
        may_be_blank=rule == "image-alt" and not names_a_control,
    )
    if site.case.is_dynamic("src") and not _is_imported(site):
        fix.question = f"{fix.question} The image is chosen at run time: the words must fit each one."
    fix.image_path = _image_path(site, element)
    data = site.write.project.read(fix.image_path) if fix.image_path and fix.may_be_blank else None
    fix.subject = digest(data) if data else None
    return fix


def _is_imported(site: Site) -> bool:
    """A bundler gives an imported file its address, but it is always the same picture."""
    span = site.case.scene.span_of(site.element)
    name = re.search(r"""src=["{]\s*(\w+)\s*["}]""", site.write.source_of(span))
    source = site.write.project.required_source(span.path).text
    return bool(name and re.search(rf"\bimport\s+{name[1]}\s+from\b", source))


def _image_path(site: Site, element: Element) -> str | None:
    address, page, project = element.attributes.get("src", ""), site.case.scene.path, site.write.project
    path = None if "//" in address else path_of(urljoin(url_of(page), address))
    if path and path != page and project.exists(path):
        return path
    return locate_static(address, IMAGE_FILE, page, project)

"""Fixes a control that takes focus inside aria-hidden: exposes it, or takes it out of the tab order."""

import re

from audits.engine.edits.model import ANSWER, Fix
from audits.engine.markup.tree import Element
from audits.engine.rules.fixers.language import page_language
from audits.engine.rules.site import Site, quoted

MAY_CHANGE = ("exposure", "name", "focus")
CONSTANT = re.compile(r"""aria-hidden(?:\s*=\s*["'{]?true["'}]?)?""", re.IGNORECASE)
SIGN = re.compile(r"[^\w\s]{1,2}|[xX]")
NAMING = ("aria-label", "aria-labelledby")
CLOSE = {"en": "Close", "de": "Schließen", "fr": "Fermer", "es": "Cerrar"}


def propose(site: Site) -> Fix | None:
    element, write = site.element, site.write
    links = [it for it in site.case.related if it.tag == "a"]
    others = {
        it.attributes.get("href") for it in site.elements if it.tag == "a" and it not in links and it.text.strip()
    }
    if links and links == site.case.related and all(link.attributes.get("href") in others for link in links):
        edits = (write.set(link, "tabindex", "-1") for link in links)
        return site.fix("review", "Takes a hidden duplicate of another link out of the tab order.", *edits)
    if (
        site.case.scene.is_template
        and (hidden := write.attribute(element, "aria-hidden"))
        and not CONSTANT.fullmatch(hidden.text)
    ):
        return None  # it follows a state, such as a closed menu, which `inert` must follow too
    # Taking it out of the tab order instead would leave a control that only a mouse can use.
    removal = write.remove(element, "aria-hidden")
    reason = "Lets assistive technology see what everyone else can use."
    controls = [it for it in (element, *element.descendants()) if it.tag in ("a", "button")]
    signs = [it for it in controls if SIGN.fullmatch(it.text.strip()) and it.attributes.keys().isdisjoint(NAMING)]
    if len(signs) != 1:
        return site.fix("review", reason, removal)
    if _closes(signs[0]) and (word := CLOSE.get((page_language(site) or "").lower().partition("-")[0])):
        return site.fix("review", f"{reason} Names it “{word}”.", removal, write.set(signs[0], "aria-label", word))
    question = f"What does the {quoted(signs[0].text)} control do?"
    return site.ask(question, reason, removal, write.set(signs[0], "aria-label", ANSWER))


def _closes(control: Element) -> bool:
    return re.search("close|dismiss", " ".join([*control.attributes, *control.classes])) is not None

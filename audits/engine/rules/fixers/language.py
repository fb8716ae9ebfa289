"""Sets `lang` from what the page or the project declares, or asks for it."""

import re

from audits.engine.edits.model import ANSWER, Fix
from audits.engine.findings import Choice
from audits.engine.language_model import english_name
from audits.engine.markup.scene import UNRENDERED
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import UNKNOWN
from audits.engine.probes.language import is_plainly_english, mismatch
from audits.engine.rules.site import Site

MAY_CHANGE = ("state", "layout")
TAG = re.compile(r"[a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")
NAMES = {
    "english": "en",
    "german": "de",
    "deutsch": "de",
    "french": "fr",
    "spanish": "es",
    "dutch": "nl",
    "italian": "it",
}


def propose(site: Site) -> Fix | None:
    element, write = site.element, site.write
    written = element.attributes.get("lang", "").strip()
    if written:
        sources = [NAMES.get(written.lower()), written.replace("_", "-")]
    else:
        sources = [element.attributes.get("xml:lang"), *_declared_in_head(site), site.config.default_language]
    language = next((it for it in sources if it and it != written and TAG.fullmatch(it)), None)
    found = mismatch(language.lower().partition("-")[0], _prose(element)) if language else None
    if language and not found:
        return site.fix("review", f"Declares the language as “{language}”.", write.set(element, "lang", language))
    if not (written or language) and element.tag == "html" and (guess := _from_text(site, element)):
        reason = f"Declares the language as “{guess}”, going by the text."
        return site.fix("review", reason, write.set(element, "lang", guess))
    choices = [Choice(value=it, label=_name(it)) for it in (found.found, language)] if found and language else []
    question = "What language is this in? Give a tag such as en, de or pt-BR."
    return site.ask(
        question, "Declares the language.", write.set(element, "lang", ANSWER), choices=choices, may_be_other=True
    )


def page_language(site: Site) -> str | None:
    """What the page declares, or else what its text plainly is."""
    root = next((it for it in site.elements if it.tag == "html"), None)
    if root and "lang" in root.attributes:
        return root.attributes["lang"]
    return _from_text(site, root or site.case.scene.document.root)


def _from_text(site: Site, element: Element) -> str | None:
    """A template that translates its words has no one language."""
    if any(map(site.write.translation_call, {path for route in site.case.scene.routes for path, _ in route})):
        return None
    return "en" if is_plainly_english(_prose(element)) else None


def _prose(element: Element) -> str:
    parts = (it for it in (element, *element.descendants()) if it.tag not in UNRENDERED)
    return UNKNOWN.sub("", " ".join(text for it in parts for text in it.children if isinstance(text, str)))


def _name(tag: str) -> str:
    name = english_name(tag)
    return f"{name} ({tag})" if name else tag


def _declared_in_head(site: Site) -> list[str]:
    metas = (it.attributes for it in site.elements if it.tag == "meta")
    return [
        meta.get("content", "").strip().replace("_", "-")
        for meta in metas
        if meta.get("http-equiv", "").lower() == "content-language" or meta.get("property") == "og:locale"
    ]

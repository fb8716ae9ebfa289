"""The language comes from what the page or the project declares, or from a person."""

import re

from audits.engine.fixes.model import ANSWER, Fix
from audits.engine.fixes.site import Site

RULES = ("html-has-lang", "html-lang-valid", "valid-lang")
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
    if language:
        return site.fix("review", f"Declares the language as {language}.", write.set(element, "lang", language))
    question = "What language is this in? Give a tag such as en, de or pt-BR."
    return site.ask(question, "Declares the language.", write.set(element, "lang", ANSWER))


def _declared_in_head(site: Site) -> list[str]:
    metas = (it.attributes for it in site.elements if it.tag == "meta")
    return [
        meta.get("content", "").strip().replace("_", "-")
        for meta in metas
        if meta.get("http-equiv", "").lower() == "content-language" or meta.get("property") == "og:locale"
    ]

"""The language of a document, which is set in its styles and on its runs."""

from collections import Counter

from audits.engine.documents.docx.document import RPR, Document
from audits.engine.documents.docx.styles import VAL, Styles
from audits.engine.documents.office.mending import Mend, ensure, remove
from audits.engine.documents.office.properties import core_property, is_language, language_of, set_core_property
from studio.formats.ooxml import q

AFTER_LANGUAGE = {q(f"w:{name}") for name in ("eastAsianLayout", "specVanish", "oMath", "rPrChange")}
SAMPLED_PARAGRAPHS = 300


def declared_language(document: Document) -> str | None:
    """That of most of the text, or None if most of it has none."""
    lengths: Counter[str | None] = Counter()
    usual = document.styles.get(None, "paragraph").value("w:rPr/w:lang") or document.styles.defaults.value(
        "w:rPr/w:lang"
    )
    for paragraph in document.body.paragraphs[:SAMPLED_PARAGRAPHS]:
        for run in paragraph.runs:
            if text := run.text.strip():
                element, _ = document.run_property(paragraph, run, "w:lang")
                tags = () if element is None else (element.get(_attribute_for(text)), element.get(VAL))
                lengths[next(filter(is_language, (*tags, usual)), None)] += len(text)
    found = lengths.most_common(1)[0][0] if lengths else usual
    if document.styles.root is None:  # there is nowhere else to keep a default
        found = found or core_property(document.package, "dc:language")
    return found if is_language(found) else None


def _attribute_for(text: str) -> str:
    """Word keeps three languages for each run, and chooses by the script."""
    if "\u0590" <= text[0] <= "\u08ff":
        return q("w:bidi")
    return q("w:eastAsia") if "\u3000" <= text[0] <= "\ud7af" else VAL


def set_language(mend: Mend) -> None:
    tag, patch = language_of(mend), mend.patch
    set_core_property(patch, "dc:language", tag)
    for part in patch.package.related(patch.package.main, "styles"):
        root = patch.edit(part)
        properties = ensure(ensure(ensure(root, q("w:docDefaults")), q("w:rPrDefault")), RPR)
        language = properties.find(q("w:lang"))
        if language is None:
            language = properties.makeelement(q("w:lang"))
            later = (number for number, it in enumerate(properties) if it.tag in AFTER_LANGUAGE)
            properties.insert(next(later, len(properties)), language)
        language.set(VAL, tag)
        override = Styles(root).get(None, "paragraph").find("w:rPr/w:lang")
        if override is not None and override.get(VAL) is not None and not is_language(override.get(VAL)):
            remove(override)

"""The language of a presentation, which is set on its runs and in its default text style."""

from collections import Counter

from audits.engine.documents.office.mending import Mend, ensure
from audits.engine.documents.office.properties import is_language, language_of, set_core_property
from audits.engine.documents.office.survey import attribute, local_name
from audits.engine.documents.pptx.deck import Deck
from studio.formats.ooxml import q

BEFORE_TEXT_STYLE = (
    *("sldMasterIdLst", "notesMasterIdLst", "handoutMasterIdLst", "sldIdLst", "sldSz", "notesSz", "smartTags"),
    *("embeddedFontLst", "custShowLst", "photoAlbum", "custDataLst", "kinsoku"),
)


def declared_language(deck: Deck) -> str | None:
    """That of most of the text, or None if most of it has none."""
    defaults = (it.get("lang") for it in deck.root.iterfind(q("p:defaultTextStyle/*/a:defRPr")))
    usual = next(filter(is_language, defaults), None)
    lengths: Counter[str | None] = Counter()
    for slide in deck.slides:
        for run in slide.tree.iter(q("a:r")):
            own = attribute(run, q("a:rPr"), "lang")
            lengths[own if is_language(own) else usual] += len(run.findtext(q("a:t"), ""))
    return lengths.most_common(1)[0][0] if lengths else usual


def set_language(mend: Mend) -> None:
    tag, patch = language_of(mend), mend.patch
    set_core_property(patch, "dc:language", tag)
    style = ensure(patch.edit(patch.package.main), q("p:defaultTextStyle"), after=BEFORE_TEXT_STYLE)
    paragraph = ensure(style, q("a:defPPr"))
    earlier = [local_name(it) for it in paragraph if it.tag != q("a:extLst")]
    ensure(paragraph, q("a:defRPr"), after=earlier).set("lang", tag)
    for part in patch.package.related(patch.package.main, "slide"):
        for run in patch.package.xml(part).iter(q("a:r")):
            if not is_language(attribute(run, q("a:rPr"), "lang")):
                patch.edit(part)
                ensure(run, q("a:rPr")).set("lang", tag)

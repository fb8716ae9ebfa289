"""Headings stand out from the body's type, are short, and lead into something."""

import re
from collections import Counter
from collections.abc import Sequence

from audits.engine.documents.pdf.tagger.layout.labels import BULLET
from audits.engine.documents.pdf.tagger.layout.regions import Region, shared_width
from audits.engine.documents.pdf.tagger.layout.wording import SECTION_NUMBER
from audits.engine.documents.pdf.tagger.pieces import Look

MOST_WORDS, MOST_LINES = 24, 3
LARGER = 1.12
NOT_A_TITLE = re.compile(r"@|://|www\.|_{3}|: \S.*\d|=")


def mark_headings(pages: Sequence[Sequence[Region]], body: Look) -> None:
    prose: Counter[Look] = Counter()
    for region in (it for page in pages for it in page if len(it.words) > MOST_WORDS):
        prose[region.look] += len(region.words)
    for page in pages:
        texts = [it for it in page if it.role != "artifact"]
        for at, region in enumerate(texts):
            if region.role == "paragraph":
                before = texts[at - 1] if at else None
                weight = _weight(region, before, texts[at + 1 : at + 4], body, prose)
                if weight >= 2:
                    region.role, region.certainty = "heading", min(0.95, 0.2 + 0.18 * weight)
                elif weight >= 1:
                    region.certainty = 0.55
    _set_levels([it for page in pages for it in page if it.role == "heading"])


def _weight(region: Region, before: Region | None, after: Sequence[Region], body: Look, prose: Counter[Look]) -> float:
    """The signs that it is a heading, less those that it is not. Two make it one."""
    look, text, first = region.look, region.text, region.lines[0]
    words = [it for it in region.words[first.has_label and not first.bullet :] if any(map(str.isalpha, it.text))]
    if not 0 < len(words) <= MOST_WORDS or len(region.lines) > MOST_LINES + (look.size > 1.4 * body.size):
        return 0
    if first.bullet or BULLET.fullmatch(first.words[0].text) or sum(map(str.isalpha, text)) < 2:
        return 0
    below = next((it for it in after if it.lines and it.role != "figure" and it.look != look), None)
    scale = look.size / body.size
    is_hidden = words[0].is_hidden  # recognised text has rough sizes and no weights
    is_large = scale >= (1.3 if is_hidden else LARGER) and not (
        below and below.look.size >= look.size and len(below.words) > MOST_WORDS
    )
    is_bold = all(it.look.bold for it in words) and not body.bold
    is_italic = all(it.look.italic for it in words) and not body.italic
    is_coloured = all(it.look.colour != body.colour for it in words)
    is_other_font = all(_family(it.look) != _family(body) for it in words)
    is_numbered = bool(SECTION_NUMBER.match(text))
    weight = 2 * is_large + (scale > 1.4) * 0.5 + 2 * is_bold + is_italic + is_coloured + is_other_font * 0.5
    weight += text.isupper() * 1.5 + (1.04 < scale < LARGER) * 0.5
    if not weight:
        return 0
    weight += is_numbered * (1 if not first.has_label or "." in first.words[0].text[:-1] else 0.5)
    is_set_off = not before or shared_width(before, region) <= 0 or region.top - before.bottom > 0.5 * body.size
    leads_in = bool(after) and (after[0].role == "table" or len(after[0].words) > 12 or after[0].look != look)
    weight += 0.5 * (is_set_off and leads_in and len(words) < 9) - (not leads_in) - 0.5 * (not is_set_off)
    weight -= 1.5 * (text[-1] in ".,;" and not (is_numbered and len(words) < 9)) + 0.75 * (text[-1] == ":")
    weight -= 1.5 * (scale < 0.88) + 1.5 * bool(NOT_A_TITLE.search(text)) + text[0].islower()
    return weight - (prose[look] > 2 * MOST_WORDS) - 0.75 * (len(words) > 14 and not is_large)


def _family(look: Look) -> str:
    return look.font[:4].lower()


def _set_levels(headings: list[Region]) -> None:
    """A heading is under the last one that outranks it: by the depth of their numbers, or else by their type."""
    above: list[Region] = []
    for heading in headings:
        while above and not _outranks(above[-1], heading):
            above.pop()
        above.append(heading)
        heading.level = min(len(above), 6)


def _outranks(one: Region, other: Region) -> bool:
    depths = [
        match[1].count(".") for it in (one, other) if (match := SECTION_NUMBER.match(it.text)) and it.text[0].isdigit()
    ]
    if len(depths) == 2:
        return depths[0] < depths[1]
    first, second = ((round(it.look.size), it.look.bold, it.text.isupper(), not it.look.italic) for it in (one, other))
    return first > second

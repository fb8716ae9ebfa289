"""Headings stand out from the body's type, are short, and lead into something."""

import re
from collections import Counter
from collections.abc import Sequence

from audits.engine.documents.pdf.tagger.layout.regions import Region, shared_width
from audits.engine.documents.pdf.tagger.layout.wording import SECTION_NUMBER
from audits.engine.documents.pdf.tagger.pieces import Look

MOST_WORDS, MOST_LINES = 24, 3
LARGER = 1.12
ENOUGH = 2  # signs
TITLE_PAGES = 2
# An address, a blank to fill in, a formula, or a date.
NOT_A_TITLE = re.compile(r"@|://|www\.|_{3}|\.{4}|=|^(.*: )?(\d{1,2},? )?\w+\.? (\d{1,2}(\w\w)?, )?(19|20)\d\d$")


def mark_headings(pages: Sequence[Sequence[Region]], body: Look) -> None:
    prose: Counter[Look] = Counter()
    for region in (it for page in pages for it in page if len(it.words) > MOST_WORDS):
        prose[region.look] += len(region.words)
    contents = [[it for it in page if it.role not in ("artifact", "note")] for page in pages]
    flow = [it for page in contents for it in page]
    weights = {
        region: _weight(region, flow[at - 1] if at else None, flow[at + 1 : at + 4], body, prose)
        for at, region in enumerate(flow)
        if region.role == "paragraph"
    }
    for region, weight in weights.items():
        if weight >= ENOUGH:
            region.role, region.certainty = "heading", min(0.95, 0.2 + 0.18 * weight)
        elif weight >= ENOUGH / 2:
            region.certainty = 0.55
    for at, page in enumerate(contents[:TITLE_PAGES]):
        _keep_only_title(page, is_first=not at, is_alone=len(contents) == 1)
    _set_levels([it for it in flow if it.role == "heading"])


def _keep_only_title(page: Sequence[Region], is_first: bool, is_alone: bool) -> None:
    """A subtitle, the authors and the date stand out as well, but head nothing."""
    start = next((at for at, it in enumerate(page) if it.role == "table" or _is_running_text(it)), len(page))
    is_cover = (
        start == len(page)
        and not is_alone
        and not any(it.role == "contents" or (it.words[1:] and it.lines[0].has_label) for it in page)
    )
    if not (is_cover or (is_first and start < len(page))):
        return
    opening = [it for it in page[:start] if it.lines and it.role in ("heading", "paragraph")]
    headings = [it for it in opening if it.role == "heading"]
    title = max(headings, key=lambda it: (round(it.look.size), len(it.words) > 2), default=None)
    for at, region in enumerate(opening):
        is_title = (
            title
            and region.look == title.look
            and all(it.look == title.look for it in opening[opening.index(title) : at])
        )
        heads_text = not is_cover and (region is opening[-1] or SECTION_NUMBER.match(region.text))
        if region.role == "heading" and not is_title and not heads_text:
            region.role, region.certainty = "paragraph", 0.55


def _is_running_text(region: Region) -> bool:
    is_lower = 2 * sum(it.text.islower() for it in region.words) > len(region.words)
    return region.role != "heading" and is_lower and len(region.words) > 12


def _weight(region: Region, before: Region | None, after: Sequence[Region], body: Look, prose: Counter[Look]) -> float:
    """The signs that it is a heading, less those that it is not."""
    look, text, first = region.look, region.text, region.lines[0]
    if len(region.words) > 2 * MOST_WORDS or len(region.lines) > MOST_LINES + (look.size > 1.4 * body.size):
        return 0
    words = [it for it in region.words[first.has_label and not first.bullet :] if any(map(str.isalpha, it.text))]
    if not 0 < len(words) <= (1.5 * MOST_WORDS if look.size > 1.3 * body.size else 0.65 * MOST_WORDS):
        return 0
    if any(not it.value and it.form[-1] not in "1.)]" for it in first.labels) or sum(map(str.isalpha, text)) < 2:
        return 0
    # It has to stand out from the text that it heads, which may not be set like the body.
    below = next((it for it in after if _is_running_text(it) and it.role == "paragraph"), None)
    scale = max(it.look.size for it in words) / body.size if text.isupper() else look.size / body.size
    is_hidden = words[0].is_hidden  # recognised text has rough sizes and no weights
    is_large = scale >= (1.3 if is_hidden else LARGER) and not (below and below.look.size >= look.size)
    is_bold = all(it.look.bold for it in words) and not (body.bold and (not below or below.look.bold))
    is_italic = all(it.look.italic for it in words) and not body.italic
    is_coloured = all(it.look.colour != body.colour for it in words) and not (
        below and below.look.colour == look.colour
    )
    # Where a font's name does not say that it is bold, being another font has to do.
    is_other_font = all(it.look.font != body.font for it in words) and not (below and below.look.font == look.font)
    weight = 2 * is_large + (scale > 1.4) * 0.5 + 2 * is_bold + 1.5 * is_italic + is_coloured
    weight += is_other_font * (0.5 * (_family(look) != _family(body)) if is_bold or is_italic else 1.5)
    weight += text.isupper() * 1.5 + (1.04 < scale < LARGER) * 0.5
    is_numbered = bool(SECTION_NUMBER.match(text))
    is_subsection = is_numbered and "." in first.words[0].text[:-1]
    weight += 1.5 * is_subsection if len(words) < 12 else 0
    if not weight:
        return 0
    weight += 0.5 * (is_numbered and not is_subsection)
    gap = region.top - before.bottom if before and shared_width(before, region) > 0 else -body.size
    is_set_off = not -body.size < gap < 0.5 * body.size or bool(
        before and len(before.words) < MOST_WORDS and before.look != body
    )
    leads_in = bool(after) and (after[0].role != "paragraph" or len(after[0].words) > 12 or after[0].look != look)
    is_in_a_row = bool(before and before.look == look and not (is_numbered or leads_in))
    weight += 0.5 * (is_set_off and leads_in and len(words) < 9) - (not leads_in) - is_in_a_row - 0.5 * (not is_set_off)
    weight -= 1.5 * (text[-1] in ".,;" and not (is_numbered and len(words) < 9)) + 0.5 * (text[-1] == ":")
    weight -= 1.0 * (": " in text and not is_large and not is_numbered) + 0.5 * (text[-1] in ".,;")
    weight -= 1.5 * (scale < 0.85) + 2 * bool(NOT_A_TITLE.search(text)) + text[0].islower()
    return (
        weight
        - (prose[look] > 2 * MOST_WORDS and look != body)
        - 0.5 * (len(region.lines) > 1 and not (is_large or is_numbered))
    )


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

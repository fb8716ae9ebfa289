"""Headings stand out from the body's type, are short, and lead into something."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from audits.engine.documents.pdf.tagger.layout.regions import Region, shared_width
from audits.engine.documents.pdf.tagger.layout.wording import SECTION_NUMBER, UNSPACED
from audits.engine.documents.pdf.tagger.pieces import Look, Piece

MOST_WORDS, MOST_LINES = 24, 3
LARGER = 1.12
ENOUGH = 2.5
WEIGHTS = {
    "large": 2, "very large": 0.5, "a little larger": 0.5, "bold": 2, "italic": 2, "capitals": 1, "coloured": 0.5,
    "other family": 0.5, "other font": 1, "subsection": 1.5, "numbered": 0.5, "short and set off": 0.5,
    "small": -1.5, "crowded": -0.5, "leads nowhere": -1, "one of a run": -1, "far from text": -1, "long": -1.5,
    "several lines": -0.5, "sentence": -1.5, "colon": -1.25, "lower case": -1, "no title": -2, "type of prose": -1.5,
    "type of headings": 1.5, "belongs above": -1.5, "next entry": -2, "numbered and centred": 0.5,
}  # fmt: skip
COLONS = (":", "：")
HABIT = 3
TITLE_PAGES = 2
BLOCKS_ABOVE_TITLE = 3
# An address, a blank to fill in, a formula, a date, or a source with its year.
NOT_A_TITLE = re.compile(
    r"@|://|www\.|_{3}|\.{4}|=|: \S*\d\S*$|^(.*: )?(\d{1,2},? )?\w+\.? (\d{1,2}(\w\w)?, )?(19|20)\d\d$"
    r"|^\w+ ?:.*\b(19|20)\d\d\.?$"
)


def mark_headings(pages: Sequence[list[Region]], body: Look) -> None:
    prose: Counter[Look] = Counter()
    for region in (it for page in pages for it in page if it.length > MOST_WORDS):
        prose[region.look] += region.length
    contents = [[it for it in page if it.role not in ("artifact", "note")] for page in pages]
    flow = [it for page in contents for it in page]
    weights = {
        region: _weight(region, flow[at - 1] if at else None, flow[at + 1 : at + 4], body, prose)
        for at, region in enumerate(flow)
        if region.role == "paragraph"
    }
    # A colon mostly leads into a list, but some authors end every heading with one.
    with_colon = [
        it
        for it, after in pairwise(flow)
        if it.text.endswith(COLONS)
        and weights.get(it, 0) - WEIGHTS["colon"] >= ENOUGH
        and after.role == "paragraph"
        and not after.lines[0].has_label
    ]
    habits = Counter(map(_style, with_colon))
    weights |= {it: weights[it] - WEIGHTS["colon"] for it in with_colon if habits[_style(it)] >= HABIT}
    # Headings are set alike, so a doubtful one counts if plain ones share its type.
    styles = Counter(_style(it) for it, weight in weights.items() if weight >= ENOUGH and it.look != body)
    for region, weight in weights.items():
        if weight + WEIGHTS["type of headings"] * (styles[_style(region)] > 1) >= ENOUGH:
            region.role, region.certainty = "heading", min(0.95, 0.2 + 0.18 * weight)
        elif weight >= ENOUGH / 2:
            region.certainty = 0.55
    for at, page in enumerate(contents[:TITLE_PAGES]):
        _keep_only_title(page, is_first=not at, is_alone=len(contents) == 1)
    for own in pages:
        _join_wrapped(own, body)
    _set_levels([it for page in pages for it in page if it.role == "heading"])


def _join_wrapped(page: list[Region], body: Look) -> None:
    """Headings are often set with more space between their lines than a paragraph may have."""
    for at in range(len(page) - 1, 0, -1):
        first, rest = page[at - 1 : at + 1]
        if (
            rest.role == "heading"
            and (first.role == "heading" or (first.role == "paragraph" and first.look.size >= LARGER * body.size))
            and first.length <= MOST_WORDS
            and _style(first) == _style(rest)
            and not SECTION_NUMBER.match(rest.text)
            and -first.look.size / 2 < rest.top - first.bottom < 1.2 * first.look.size
            and _is_wrapped(first, rest, max(it.right for it in page if it.role != "artifact"))
        ):
            page[at - 1 : at + 1] = [Region.of("heading", first.lines + rest.lines, [], min(first.certainty, 0.65))]


def _is_wrapped(first: Region, rest: Region, margin: float) -> bool:
    needed = first.look.size + rest.words[0].right - rest.words[0].left
    return _are_centred(first, rest) or (shared_width(first, rest) > 0 and first.lines[-1].right + needed > margin)


def _are_centred(one: Region, other: Region) -> bool:
    size = one.look.size
    return abs(one.left - other.left) > size / 2 and abs(one.left + one.right - other.left - other.right) < size


def _style(region: Region) -> tuple[Look, bool]:
    return region.look, region.text.isupper()


def _keep_only_title(page: Sequence[Region], is_first: bool, is_alone: bool) -> None:
    """A subtitle, the authors and the date stand out as well, but head nothing."""
    if is_first:  # a journal may print a notice above the title
        largest = max((it for it in page if it.role == "heading"), key=lambda it: it.look.size, default=None)
        above = page[: page.index(largest)] if largest else []
        page = page[len(above) :] if len(above) <= BLOCKS_ABOVE_TITLE and any(map(_is_running_text, above)) else page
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
    is_lower = 2 * sum(it.text.islower() or bool(UNSPACED.search(it.text)) for it in region.words) > len(region.words)
    return region.role != "heading" and is_lower and region.length > 12


def _weight(region: Region, before: Region | None, after: Sequence[Region], body: Look, prose: Counter[Look]) -> float:
    look, text, first = region.look, region.text, region.lines[0]
    is_large = look.size >= LARGER * body.size
    if region.length > MOST_WORDS * (2 if is_large else 1) or len(region.lines) > MOST_LINES + is_large:
        return 0
    if len(text) > 3 and first.bottom - first.top > first.right - first.left:
        return 0  # it runs up the page, as along a chart's axis
    words = [it for it in region.words[first.has_label and not first.bullet :] if any(map(str.isalpha, it.text))]
    letters = sum(it.isalpha() for word in words for it in word.text)
    length = len(words) + region.length - len(region.words)
    if letters < 2 + text.isascii() or any(it.is_bullet for it in first.labels):
        return 0
    below = next((it.look for it in after if it.role == "paragraph" and _is_running_text(it)), body)
    is_numbered = bool(SECTION_NUMBER.match(text))
    signs = _type_signs(words, look, body, below) | {
        "subsection": is_numbered and "." in first.words[0].text[:-1] and length < 12
    }
    if not any(signs.values()):
        return 0
    gap = region.top - before.bottom if before and shared_width(before, region) > 0 else -body.size
    follows_heading = bool(before and before.length < MOST_WORDS and before.look != body)
    is_set_off = follows_heading or not -body.size < gap < 0.5 * body.size
    leads_in = bool(after) and (after[0].role != "paragraph" or after[0].length > 12 or after[0].look != look)
    signs |= {
        "numbered": is_numbered and not signs["subsection"],
        "short and set off": is_set_off and leads_in and length < 9,
        "crowded": not is_set_off,
        "leads nowhere": not leads_in,
        "one of a run": bool(before and before.look == look and not (is_numbered or leads_in)),
        "next entry": bool(before and before.look == look and 0 < _depth(before) == _depth(region)),
        "numbered and centred": is_numbered and any(_are_centred(region, it) for it in after[:2]),
        "far from text": not any(
            it.slots or it.graphics or (it.look.size <= body.size and not it.look.bold) or it.length > 12
            for it in after
        ),
        "long": length > 14 and not signs["large"],
        "several lines": len(region.lines) > 1 and not (signs["large"] or is_numbered),
        "sentence": text[-1] in ".,;。，；" and not (is_numbered and length < 9),
        "colon": text.endswith(COLONS),
        "lower case": text[0].islower(),
        "no title": bool(NOT_A_TITLE.search(text))
        or sum(it.isdigit() for word in region.words[1:] or words for it in word.text) > letters,
        "belongs above": bool(after) and _belongs_above(region, before, after[0]),
        "type of prose": prose[look] > 2 * MOST_WORDS and look != body and not signs["capitals"],
    }
    return sum(WEIGHTS[sign] for sign, is_there in signs.items() if is_there)


def _belongs_above(region: Region, before: Region | None, after: Region) -> bool:
    """A heading stands nearer to what it heads. A table's note, or the rest of a caption, stands nearer to that."""
    if not before or before.role not in ("table", "figure", "caption") or shared_width(before, region) <= 0:
        return False
    above, below = region.top - before.bottom, after.top - region.bottom
    return -2 < above < 2 * region.look.size and not 0 <= below <= above + 1


def _type_signs(words: Sequence[Piece], look: Look, body: Look, below: Look) -> dict[str, bool]:
    """It has to stand out from the text below it too, which may not be set like the body."""
    is_capitals = all(it.text.isupper() for it in words)
    scale = (max(it.look.size for it in words) if is_capitals else look.size) / body.size
    is_bold = all(it.look.bold for it in words) and not (body.bold and below.bold)
    is_italic = all(it.look.italic for it in words) and not body.italic
    is_other_font = all(it.look.font != body.font for it in words) and below.font != look.font
    return {
        # Recognised text has only rough sizes.
        "large": scale >= (1.3 if words[0].is_hidden else LARGER) and below.size < look.size,
        "very large": scale > 1.4,
        "a little larger": 1.04 < scale < LARGER,
        "small": scale < 0.85,
        "bold": is_bold,
        "italic": is_italic,
        "capitals": is_capitals,
        "coloured": all(it.look.colour != body.colour for it in words) and below.colour != look.colour,
        "other family": is_other_font and (is_bold or is_italic) and _family(look) != _family(body),
        # A font's name does not always say that it is bold.
        "other font": is_other_font and not (is_bold or is_italic),
    }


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
    if _depth(one) and _depth(other):
        return _depth(one) < _depth(other)
    first, second = ((round(it.look.size), it.look.bold, it.text.isupper(), not it.look.italic) for it in (one, other))
    return first > second


def _depth(region: Region) -> int:
    """Of its section number, or 0 if it has none."""
    match = SECTION_NUMBER.match(region.text)
    return match[1].count(".") + 1 if match and region.text[0].isdigit() else 0

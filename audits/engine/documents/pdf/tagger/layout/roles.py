"""Captions, contents, footnotes, code, and paragraphs that go on in the next column."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from audits.engine.documents.pdf.tagger.layout.clusters import distinct
from audits.engine.documents.pdf.tagger.layout.lines import LEADER
from audits.engine.documents.pdf.tagger.layout.regions import Region, shared_width
from audits.engine.documents.pdf.tagger.layout.wording import CAPTION, SENTENCE_END
from audits.engine.documents.pdf.tagger.pieces import Look, Piece, Sheet

NOTE_MARK = re.compile(r"\d{1,3}\)?|[*†‡§]{1,3}")
MONOSPACED = re.compile(r"courier|mono(?!type)|consolas|menlo|^CMTT", re.IGNORECASE)
LONGEST_CAPTION = 120  # words
FEWEST_ENTRIES = 3


def mark_roles(sheet: Sheet, regions: Sequence[Region], body: Look) -> None:
    texts = [it for it in regions if it.role == "paragraph"]
    objects = [it for it in regions if it.role in ("figure", "table")]
    for is_entry, group in groupby(texts, _is_entry):
        entries = list(group)
        if is_entry and (len(entries) >= FEWEST_ENTRIES or LEADER.search(entries[0].text)):
            indents = distinct((it.left for it in entries), 4)
            for entry in entries:
                entry.role, entry.level = "contents", sum(it < entry.left + 3 for it in indents)
    for region in (it for it in texts if it.role == "paragraph"):
        if CAPTION.match(region.text) and len(region.words) < LONGEST_CAPTION:
            is_near = any(max(it.top - region.bottom, region.top - it.bottom) < 5 * body.size for it in objects)
            region.role, region.certainty = "caption", 0.9 if is_near else 0.6
        elif _is_note(region, sheet, texts, body):
            region.role, region.label, region.certainty = "note", 1, 0.8
        elif is_code(region.words, body):
            region.role, region.certainty = "code", 0.7


def is_code(words: Iterable[Piece], body: Look) -> bool:
    return not MONOSPACED.search(body.font) and all(MONOSPACED.search(it.look.font) for it in words)


def _is_entry(region: Region) -> bool:
    words = region.lines[-1].words
    is_tabbed = len(words) > 1 and words[-1].text.isdigit() and words[-1].left - words[-2].right > 2 * region.look.size
    return is_tabbed or bool(LEADER.search(region.lines[-1].text))


def _is_note(region: Region, sheet: Sheet, texts: Sequence[Region], body: Look) -> bool:
    """It starts with a mark, is smaller than the body, and has only its like below it."""
    mark, size = region.words[0], region.look.size
    if len(region.words) < 2 or region.top < 0.5 * sheet.height or not NOTE_MARK.fullmatch(mark.text):
        return False
    is_last = all(it.look.size <= size + 0.3 for it in texts if it.top > region.top and shared_width(it, region) > 0)
    return is_last and (mark.look.size < 0.85 * size or size < 0.93 * body.size)


def mark_continuations(regions: Sequence[Region]) -> None:
    last = None
    for region in regions:
        if region.role in ("artifact", "note", "figure", "caption"):
            continue
        if (
            last
            and region.role == last.role == "paragraph"
            and region.top < last.bottom
            and not region.lines[0].has_label
        ):
            is_cut = (
                last.lines[-1].is_prose and not SENTENCE_END.search(last.text) and last.look.size == region.look.size
            )
            is_full = len(last.lines) > 1 and last.right - last.lines[-1].right < 2 * last.look.size
            region.continues = is_cut and (region.text[0].islower() or is_full)
        last = region

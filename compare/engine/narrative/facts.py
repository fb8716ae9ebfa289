"""A document's evidence: its outline, key passages, figures and dates."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from compare.engine.evidence import Citation, Coverage, Evidence, Fact
from compare.engine.grid import Grid
from compare.engine.narrative.blocks import Document
from compare.engine.narrative.records import Passage
from compare.engine.narrative.wording import DATE, FIGURE
from studio.phrases import counted

MAX_OUTLINE = 200
MAX_MENTIONS = 50
KEY_PASSAGES = 5
TELLING_WORDS = ("total", "overall", "conclu", "recommend", "must", "shall", "risk", "decid", "agree", "result")


def evidence_of(document: Document, passages: Sequence[Passage], tables: Sequence[Grid]) -> Evidence:
    headings = [passage for passage in passages if passage.kind == "heading"]
    prose = [passage for passage in passages if passage.kind == "text"]
    key = sorted(heapq.nlargest(KEY_PASSAGES, prose, key=_weight), key=lambda passage: passage.citation.passage or 0)
    facts = [
        *(Fact("outline", passage.text, [passage.citation]) for passage in headings[:MAX_OUTLINE]),
        *(Fact("key passage", passage.text, [passage.citation]) for passage in key),
        *islice(_mentions("figure", prose), MAX_MENTIONS),
        *islice(_mentions("date", prose), MAX_MENTIONS),
        *(_table_fact(table) for table in tables[:MAX_MENTIONS]),
    ]
    coverage = document.coverage
    if not coverage.unit:
        coverage = Coverage("sentences", len(passages), len(passages), coverage.gaps)
    sizes = [(sum(len(passage.text.split()) for passage in passages), "word")]
    sizes += [(coverage.total, coverage.unit.removesuffix("s")), (len(headings), "heading"), (len(tables), "table")]
    return Evidence(
        summary=", ".join(counted(count, noun) for count, noun in sizes if count) + ".",
        facts=facts,
        citations=[quoted(passage) for passage in key],
        coverage=coverage,
        warnings=document.warnings,
    )


def quoted(passage: Passage) -> Citation:
    return replace(passage.citation, quote=passage.text)


def _weight(passage: Passage) -> int:
    """A key passage opens its section, gives figures, or concludes."""
    text = passage.text.lower()
    opens = passage.opens_paragraph + (passage.citation.paragraph == 1)
    return opens + min(3, len(FIGURE.findall(text))) + 2 * any(word in text for word in TELLING_WORDS)


def _mentions(topic: str, prose: Sequence[Passage]) -> Iterator[Fact]:
    seen = set()
    for passage in prose:
        for text in DATE.findall(passage.text) if topic == "date" else FIGURE.findall(DATE.sub("", passage.text)):
            if text not in seen:
                seen.add(text)
                yield Fact(topic, text, [quoted(passage)])


def _table_fact(table: Grid) -> Fact:
    text = f"{table.name}: {counted(len(table.rows), 'row')} of {', '.join(filter(None, table.columns))}"
    return Fact("table", text, [table.within] if table.within else [])

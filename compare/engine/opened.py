"""A file that its native engine has read. It is read once, however many targets it is compared with."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import msgspec

from compare.engine.decoding import Encoding, encoding_of
from compare.engine.errors import CompareError
from compare.engine.evidence import Envelope
from compare.engine.grid import Grid
from compare.engine.manifest import FORMATS, TEXT_ENGINES, Entry, suffix_of
from compare.engine.narrative.records import Narrative
from compare.engine.options import Options
from compare.engine.tables.facts import evidence_of
from compare.engine.tables.reading import read_tables, tables_from_grids
from compare.engine.tables.store import Store
from compare.engine.tables.table import Table, packed


@dataclass
class Opened:
    envelope: Envelope
    narrative: Narrative | None = None
    tables: list[Table] = field(default_factory=list)  # its sheets, or those that stand in the narrative
    encoding: Encoding | None = None

    @cached_property
    def grids(self) -> list[Grid]:
        return [table.grid() for table in self.tables]

    def foreign_text(self) -> str:
        """Some of what it holds beyond ASCII."""
        if self.narrative:
            return " ".join(it.text for it in self.narrative.passages if not it.text.isascii())
        texts = []
        for table in self.tables:
            texts += [it.header for it in table.columns]
            cells = f"SELECT {packed(table.columns)} AS cells FROM {table.relation}"
            texts += [it for (it,) in table.store.all(f"FROM ({cells}) WHERE strlen(cells) > length(cells) LIMIT 5000")]
        return " ".join(texts)


def open_file(store: Store, entry: Entry, path: Path, options: Options, source: Opened | None = None) -> Opened:
    if not entry.engine:
        kind = f"Files that end in {suffix_of(entry.name)}" if suffix_of(entry.name) else "Files with no extension"
        raise CompareError(f"{kind} cannot be compared. The studio reads {FORMATS}.")
    encoding = encoding_of(path, options.encoding, entry.engine == "html") if entry.engine in TEXT_ENGINES else None
    codec = encoding.codec if encoding else ""
    if entry.kind == "tabular":
        base = source.tables[0] if source and source.tables else None
        narrative, tables = None, read_tables(store, path, entry, codec, options, base)
        evidence = evidence_of(tables)
    else:
        from compare.engine.narrative.reading import read_narrative  # two tables have no need of it

        narrative = read_narrative(path, entry.id, entry.engine, codec)
        tables, evidence = tables_from_grids(store, narrative.tables, options), narrative.evidence
    if encoding and encoding.warning:
        evidence.warnings.insert(0, encoding.warning)
    gaps = " ".join(evidence.coverage.gaps)
    fields = entry.identity() | msgspec.structs.asdict(evidence)
    envelope = Envelope(**fields, status="partial" if gaps else "completed", error=gaps or None)
    return Opened(envelope, narrative, tables, encoding)

"""The result of comparing one source with its targets: what `compare --format json` prints."""

from collections.abc import Sequence

import msgspec

from compare.engine.claims.records import Claim
from compare.engine.evidence import Checked, Conclusion, Doubt, Envelope, Record, Setting, Status
from compare.engine.narrative.records import PassageChange, PassageCounts
from compare.engine.options import Options
from compare.engine.phrases import listed
from compare.engine.tables.records import ColumnChanges, RowCounts, TableDiff
from studio.phrases import counted

SCHEMA_VERSION = 1
NOTHING_CHECKED = "Nothing in the document could be checked against the data."


class Comparison(Record, kw_only=True):
    differs: bool
    checked: list[Checked] = []
    doubts: list[Doubt] = []
    rows: RowCounts | None = None  # summed over `tables`, with the first one's key
    columns: ColumnChanges | None = None
    passages: PassageCounts | None = None
    claims: list[Claim] | None = None
    conclusions: list[Conclusion] = []
    warnings: list[str] = []
    tables: list[TableDiff] = []
    passage_changes: list[PassageChange] = []


class Target(Envelope, kw_only=True):
    comparison: Comparison | None = None
    asks: list[Setting] = []  # the options that would settle it

    @classmethod
    def of(cls, envelope: Envelope, comparison: Comparison | None = None, asks: Sequence[Setting] = ()) -> "Target":
        return cls(**msgspec.structs.asdict(envelope), comparison=comparison, asks=list(dict.fromkeys(asks)))

    @property
    def headline(self) -> str:
        """The outcome in a line."""
        if not (found := self.comparison):
            return self.error or ""
        parts = []
        if wrong := sum(claim.verdict == "contradicts" for claim in found.claims or []):
            parts.append(f"The data contradicts {counted(wrong, 'claim')}")
        for noun, counts in (("Sentences", found.passages), ("Rows", found.rows), ("Columns", found.columns)):
            kinds = ("changed", "added", "removed", "moved", "renamed")
            numbers = {it: len(n) if isinstance(n := getattr(counts, it, 0), list) else n for it in kinds}
            if found.differs and any(numbers.values()):
                parts.append(f"{noun}: {', '.join(f'{n:,} {kind}' for kind, n in numbers.items() if n)}")
        if not parts and found.differs:
            parts.append("The tables differ, though no matched row does" if found.rows else "The tables differ")
        elif not parts and self.status == "partial":
            parts.append("Could not tell")
        elif not parts:
            parts.append("No difference" if found.claims is None else "No contradiction")
        amounts = [f"{it.checked:,} of {counted(it.total, it.what)}" for it in found.checked]
        return ". ".join(parts + [f"Checked {listed(amounts)}"] * bool(amounts)) + "."


class TargetConclusion(Conclusion, kw_only=True):
    target_id: str | None = None  # None for one about all targets


class Artifact(Record):
    """An export. It is made from the report, and is never evidence."""

    name: str
    format: str
    target_id: str | None = None


class Reduction(Record):
    compared: list[str]
    partial: list[str]  # those of `compared` where a file was only partly read, or something could not be told
    failed: list[str]
    differing: list[str]
    engines: list[str]
    conclusions: list[TargetConclusion]


class Report(Record, kw_only=True):
    schema_version: int = SCHEMA_VERSION
    status: Status
    options: Options
    source: Envelope
    targets: list[Target]
    reduction: Reduction
    artifacts: list[Artifact] = []


def reduce(source: Envelope, targets: Sequence[Target], options: Options) -> Report:
    compared = [it for it in targets if it.comparison]
    partial = [it.id for it in compared if it.status == "partial"]
    failed = [it.id for it in targets if not it.comparison]
    differing = [it.id for it in compared if it.comparison and it.comparison.differs]
    conclusions = [TargetConclusion("aggregate", overview(len(targets), len(differing), len(partial), len(failed)))]
    for target in compared:
        found = target.comparison.conclusions if target.comparison else []
        conclusions += [TargetConclusion(it.level, it.text, it.citations, target_id=target.id) for it in found]
    engines = [it.engine for it in (source, *compared) if it.engine and it.status != "failed"]
    return Report(
        status="failed" if not compared else "partial" if partial or failed else "completed",
        options=options,
        source=source,
        targets=list(targets),
        reduction=Reduction(
            [it.id for it in compared], partial, failed, differing, list(dict.fromkeys(engines)), conclusions
        ),
    )


def overview(targets: int, differing: int, partial: int, failed: int) -> str:
    parts = [f"{differing:,} {'differs' if differing == 1 else 'differ'} from the source"] if failed < targets else []
    parts += [f"{partial:,} could be compared only in part"] if partial else []
    parts += [f"{failed:,} could not be compared"] if failed else []
    return f"Of {counted(targets, 'target')}, {listed(parts)}."

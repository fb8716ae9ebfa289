"""How a column and its partner are read, where either could be read in two ways."""

from compare.engine.options import Tolerance
from compare.engine.tables.table import Column
from compare.engine.tables.values.cells import Equality, Spelling, canonical
from compare.engine.tables.values.dates import read_month, shows_day_first


def equality_of(source: Column, target: Column, tolerance: Tolerance | None) -> Equality:
    old, new = source.spelling, target.spelling
    if source.kind != target.kind:
        typed = new if source.kind in ("text", "empty") or target.kind == "date" else old
        old = new = typed._replace(binary=old.binary or new.binary)
    elif source.ambiguous and target.ambiguous and not set(source.sample).isdisjoint(target.sample):
        new = old._replace(binary=new.binary)
    named = [_names_months(it) for it in (source, target)]
    shared = {
        "versions": source.spelling.versions or target.spelling.versions,
        "months": any(named)
        and all(it or column.shows_months for it, column in zip(named, (source, target), strict=True)),
        "as_printed": source.spelling.as_printed != target.spelling.as_printed,
    }
    spellings, others = [old._replace(**shared), new._replace(**shared)], None
    for side, (column, partner) in enumerate(((source, target), (target, source))):
        if column.ambiguous and not partner.ambiguous and partner.filled:
            own = list(spellings)
            readings = _readings(column, spellings[side], partner, spellings[1 - side])
            spellings[side], own[side] = readings[0], readings[-1]
            others = (own[0], own[1]) if len(readings) > 1 else None
    return Equality(spellings[0], spellings[1], tolerance, others)


def _names_months(column: Column) -> bool:
    return (
        column.kind == "text"
        and sum(bool(read_month(it)) for it in column.sample[:20]) > min(len(column.sample), 20) / 2
    )


def _readings(doubtful: Column, own: Spelling, partner: Column, theirs: Spelling) -> list[Spelling]:
    """The one that settles it; or both, that with more in common with the partner first, if it cannot be told."""
    if doubtful.kind == "date":
        own = own._replace(day_first=theirs.day_first)
        other = own._replace(day_first=not own.day_first)
        same_texts = set(doubtful.sample) & set(partner.sample)
        if any(shows_day_first(it) is None and canonical(it, own) != canonical(it, other) for it in same_texts):
            return [own]  # the same program wrote both, and the partner shows how
    else:
        other = own._replace(decimal_comma=not own.decimal_comma)
    known = {canonical(text, theirs) for text in partner.sample}
    matches = {it: sum(canonical(text, it) in known for text in doubtful.sample) for it in (own, other)}
    if matches[other] > matches[own]:
        return [other, own]
    # A file's delimiter speaks for one decimal mark. Nothing speaks for one order of day and month.
    return [own, other] if doubtful.kind == "date" else [own]

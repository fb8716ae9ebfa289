"""One cause is one question: where a file asks the same of several elements, a person answers once."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from audits.engine.findings import Finding, Repeat
from audits.engine.rules.catalog import WEB_RULES
from audits.engine.workspace import digest

LINES_LISTED = 10


def asked_once(questions: Sequence[Finding]) -> list[Finding]:
    groups: dict[Hashable, list[Finding]] = defaultdict(list)
    for it in questions:
        rule = WEB_RULES.get(it.rule_id)
        is_shared = rule and not rule.asks_of_each and it.line
        groups[(it.rule_id, it.message, it.severity) if is_shared else it.fingerprint].append(it)
    return [_joined(group) if len(group) > 1 else group[0] for group in groups.values()]


def _joined(group: list[Finding]) -> Finding:
    first, *others = group
    return replace(
        first,
        message=f"{first.message} {_where_else(others)}",
        also_at=[Repeat(line=it.line, column=it.column, fingerprint=it.fingerprint) for it in others],
        # An answer covers the elements that the person saw. It lapses when one changes, comes or goes.
        element_digest=digest(" ".join(it.element_digest for it in group).encode()),
        wcag=list(dict.fromkeys(number for it in group for number in it.wcag)),
        act=list(dict.fromkeys(name for it in group for name in it.act)),
        reaches=sorted({page for it in group for page in it.reaches}),
        when=first.when if all(it.when == first.when for it in others) else None,
    )


def _where_else(others: list[Finding]) -> str:
    lines = [str(it) for it in sorted({it.line for it in others if it.line})]
    listed = ", ".join(lines[:LINES_LISTED]) + (" and others" if len(lines) > LINES_LISTED else "")
    return f"The same goes for {len(others):,} more, on {'lines' if len(lines) > 1 else 'line'} {listed}."

"""Decides whose fault it is when a followed component shows one.

If the audit of the component's own file has the fault too, every use has it, and it belongs to the component.
Otherwise this call caused it, and it stays with the call. So the answer does not depend on which files were asked for.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from audits.engine.findings import NotChecked, Severity
from audits.engine.rules.catalog import RULES
from audits.engine.sightings import Examination, Key, Place, Sighting

_Faults = dict[tuple[tuple[Place, ...], str], list[Sighting]]


class Blamed(NamedTuple):
    examinations: list[Examination]
    reaches: dict[Key, set[str]]  # for a component's own fault, the files that use it


def components_to_compare(examinations: Sequence[Examination]) -> list[str]:
    """The files whose own audit is needed, although they were not asked for."""
    inside = {path for it in examinations for sighting in it.sightings for path, _ in sighting.inside}
    return sorted(inside - {it.path for it in examinations})


def blame(examinations: Sequence[Examination], components: Sequence[Examination]) -> Blamed:
    """`components` are the examinations of `components_to_compare`."""
    own: _Faults = defaultdict(list)
    for examination in (*examinations, *components):
        for sighting in examination.sightings:
            if sighting.holder == examination.path:
                for rule in (sighting.finding.rule_id, *sighting.finding.aliases):
                    own[sighting.route, rule].append(sighting)

    audited = {it.path for it in examinations}
    reaches: dict[Key, set[str]] = defaultdict(set)
    displaced = _displaced(examinations)
    blamed = []
    for examination in examinations:
        kept, elsewhere = [], set()
        for sighting in examination.sightings:
            if (owner := next(_owners(sighting, own), None)) is None:
                kept.append(sighting)
                continue
            if id(sighting) in displaced:
                continue
            reaches[owner.key] |= {examination.path} - {owner.holder}
            if owner.decided and owner.holder not in audited:
                elsewhere.add(owner.key)
        notes = [left_to(*it) for it in sorted(Counter(key[0] for key in elsewhere).items())]
        blamed.append(replace(examination, sightings=kept, not_checked=[*examination.not_checked, *notes]))

    used = {place for it in examinations for place in it.used}
    for examination in blamed if used else ():
        examination.sightings = [
            it
            for it in examination.sightings
            if it.key in reaches or not (id(it) in displaced or _is_answered_by_calls(it, used))
        ]
    return Blamed(blamed, reaches)


def _displaced(examinations: Sequence[Examination]) -> set[int]:
    """The sightings that assume the page's background, in a component that is seen to be used on another."""
    spans = defaultdict(list)
    for path, start, end in {span for it in examinations for span in it.used_on_other_ground}:
        spans[path].append(range(start, end))
    assuming = (it for examination in examinations for it in examination.sightings if it.assumes_page)
    return {id(it) for it in assuming if any(it.offset in span for span in spans[it.holder])}


def left_to(holder: str, faults: int) -> NotChecked:
    reason = f"{holder} was not among the files to audit; faults seen there: {faults}"
    return NotChecked(check="shared files", reason=reason)


def _owners(sighting: Sighting, own: _Faults) -> Iterator[Sighting]:
    """The same fault in the components on the way to the element, innermost first."""
    for start in reversed(range(len(sighting.inside))):
        like = own.get((sighting.inside[start:], sighting.finding.rule_id), ())
        yield from (it for it in like if _covers(it, sighting))


def _covers(own: Sighting, used: Sighting) -> bool:
    """A call that makes a component's fault certain, worse or another one is at fault itself."""
    if not used.decided:
        return True
    order = list(Severity).index
    is_as_bad = order(own.finding.severity) <= order(used.finding.severity)
    return own.decided and is_as_bad and own.finding.cause == used.finding.cause


def _is_answered_by_calls(sighting: Sighting, used: set[Place]) -> bool:
    """Alone, a component can only ask whether it is given a name or a background. Its calls show whether it is."""
    finding = sighting.finding
    depends_on_call = RULES[finding.rule_id].control or finding.contrast_ratio is not None
    return not sighting.decided and bool(depends_on_call) and used.issuperset(sighting.route)

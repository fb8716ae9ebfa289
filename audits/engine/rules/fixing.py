"""Collects the fixes for a finding from its rule's fixers, best first."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from audits.engine.edits.model import Edit, Fix
from audits.engine.edits.writer import CannotEdit
from audits.engine.rules.site import Site
from audits.engine.rules.unseen import qualified, unseen_in

MAX_WAYS = 7


def fixes_for(site: Site) -> list[Fix]:
    distinct: dict[tuple[Edit | bool, ...], Fix] = {}
    for fix in islice(_ways(site), MAX_WAYS):
        distinct.setdefault((*fix.edits, fix.grade == "input"), fix)
    unseen = unseen_in(site.case.scene, site.write.project) if distinct else []
    return [qualified(fix, unseen) for fix in distinct.values()]


def _ways(site: Site) -> Iterator[Fix]:
    case = site.case
    if case.anchor and case.scene.call_of(case.anchor) and case.rule.control == "name":
        from audits.engine.rules.fixers import name_at_call

        with suppress(CannotEdit):
            yield from name_at_call.ways(site)
    for fixer in map(case.rule.load, case.rule.fixes):
        with suppress(CannotEdit):
            if hasattr(fixer, "ways"):  # it edits styles, so the element itself need not be in the source
                yield from fixer.ways(site)
            elif not case.seen.made and case.anchor and (fix := fixer.propose(site)):
                yield replace(fix, may_change=[*fixer.MAY_CHANGE, *fix.may_change])

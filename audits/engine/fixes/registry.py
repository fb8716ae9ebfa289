"""Every fixer, in the order in which its way is preferred."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from audits.engine.edits.model import Edit, Fix
from audits.engine.edits.writer import CannotEdit
from audits.engine.fixes.aria import (
    ask_name,
    disallowed_attribute,
    hidden_focus,
    meant_role,
    misspelling,
    name_from_address,
    name_from_text,
    redundant_role,
    visible_name,
)
from audits.engine.fixes.forms import (
    ask_field_name,
    ask_label,
    autocomplete,
    label_from_placeholder,
    label_from_text,
    name_from_placeholder,
    name_material_toggle,
    required_state,
    tie_hint,
    tie_label,
)
from audits.engine.fixes.keyboard import button_inside, key_handlers, real_button, skip_link, tab_order
from audits.engine.fixes.proof.unseen import qualified, unseen_in
from audits.engine.fixes.site import Site
from audits.engine.fixes.structure import (
    heading_aria_level,
    heading_level,
    language,
    list_markup,
    main_around,
    main_landmark,
    table_headers,
    title,
    viewport,
)

FIXERS = (
    *(name_material_toggle, tie_label, label_from_text, label_from_placeholder, name_from_placeholder),
    *(ask_label, ask_field_name, autocomplete, tie_hint, required_state),
    *(misspelling, meant_role, disallowed_attribute, redundant_role, hidden_focus),
    *(name_from_text, name_from_address, visible_name, ask_name),
    *(heading_level, heading_aria_level, main_landmark, main_around),
    *(list_markup, table_headers, language, title, viewport),
    *(tab_order, real_button, key_handlers, button_inside, skip_link),
)
MAX_WAYS = 6


def ways_to_mend(site: Site) -> list[Fix]:
    distinct: dict[tuple[Edit, ...], Fix] = {}
    for fix in islice(_ways(site), MAX_WAYS):
        distinct.setdefault(tuple(fix.edits), fix)
    unseen = unseen_in(site.case.scene, site.write.project) if distinct else []
    return [qualified(fix, unseen) for fix in distinct.values()]


def _ways(site: Site) -> Iterator[Fix]:
    if site.finding.contrast_ratio:
        from audits.engine.fixes.contrast import recolour  # coloraide is slow to import

        with suppress(CannotEdit):
            yield from recolour.ways(site)
    elif not site.case.seen.made and site.case.anchor:
        for fixer in FIXERS:
            with suppress(CannotEdit):
                if site.finding.rule_id in fixer.RULES and (fix := fixer.propose(site)):
                    yield replace(fix, may_change=[*fixer.MAY_CHANGE, *fix.may_change])

from audits.engine.rules.case import Case
from audits.engine.rules.catalog import RULES

NEED_A_PARENT = ("listitem", "option", "tab", "menuitem", "row", "treeitem")


def choose(case: Case) -> list[str]:
    """A stray child may also cut the items inside it off from the parent that they need."""
    cut_off = (it for stray in case.related for it in stray.descendants())
    lacks_parent = any(it.attributes.get("role") in NEED_A_PARENT for it in cut_off)
    return [*case.rule.act, *(RULES["aria-required-parent"].act if lacks_parent else ())]

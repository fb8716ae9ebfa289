"""Makes an aria-label from a placeholder or a list box's prompt, where a visible label does not fit."""

import re

from audits.engine.edits.model import Fix
from audits.engine.rules.fixers.label_from_placeholder import is_computed, prompt_of
from audits.engine.rules.site import Site

MAY_CHANGE = ("name",)
# A shared field's placeholder is its caller's. It may be an example, and would override the caller's label.
PASSED_IN = re.compile(r"""=["'{@\s]*(?:\w+\.)?placeholder(?:\(\))?["'}\s]*$""", re.IGNORECASE)


def propose(site: Site) -> Fix | None:
    field, write = site.element, site.write
    if is_computed(site):
        name = write.copied(field, "placeholder", "aria-label")
        if PASSED_IN.search(name):
            return None
    elif words := prompt_of(site):
        name = write.spelt("aria-label", words)
    else:
        return None
    reason = f"Names the field in its own words: `{name}`. A visible label would be better still."
    return site.fix("review", reason, write.add(field, name))

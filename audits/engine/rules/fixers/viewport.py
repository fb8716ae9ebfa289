"""Removes the viewport settings that forbid zoom."""

import re

from audits.engine.edits.model import Fix
from audits.engine.rules.site import Site

MAY_CHANGE = ()


def propose(site: Site) -> Fix | None:
    settings = re.findall(r"[\w-]+\s*=\s*[^\s,;]+", site.element.attributes.get("content", ""))
    kept = [it for it in settings if not it.lower().startswith(("user-scalable", "maximum-scale"))]
    edit = site.write.set(site.element, "content", ", ".join(kept) or "width=device-width")
    return site.fix("review", f"Lets people zoom: `{edit.new}`.", edit)

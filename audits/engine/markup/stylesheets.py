"""Finds the file behind a template's stylesheet link, whose URL only the running application can resolve."""

import re
from urllib.parse import unquote

from audits.engine.markup.unknowns import UNKNOWN
from audits.engine.workspace import Project, beside, folders_above, nearest

WEB_ROOTS = ("", "wwwroot/", "static/", "public/")
REMOTE = re.compile(r"(?:[a-z][a-z0-9+.-]*:)?//", re.IGNORECASE)
ONLY_FONTS = re.compile(
    r"//(?:fonts\.(?:googleapis|bunny)\.|use\.typekit\.)|font-?awesome|-icons?[./@-]", re.IGNORECASE
)


def locate_stylesheet(href: str, page: str, project: Project) -> str | None:
    """Understands relative, `/absolute` and `~/` links, and a path after an unknown prefix such as STATIC_URL."""
    url = unquote(re.split(r"[?#]", href.strip(), maxsplit=1)[0])
    tail = UNKNOWN.split(url)[-1].lstrip("~/")
    if REMOTE.match(url) or not tail.lower().endswith(".css") or tail.startswith(".css"):
        return None
    candidates = [beside(page, url)] if url == tail else []
    candidates += [f"{folder}/{root}{tail}".lstrip("/") for folder in folders_above(page) for root in WEB_ROOTS]
    found = next(filter(project.exists, candidates), None)
    # Django gathers the `static` folders of all apps.
    return found or nearest(page, project.files_ending(f"/static/{tail.removeprefix('static/')}"))

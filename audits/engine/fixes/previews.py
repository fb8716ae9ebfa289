"""Pictures to show beside questions, where the audit has none that shows the thing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from audits.engine.documents import libreoffice
from audits.engine.documents.conversion import as_current_format
from audits.engine.documents.formats import kind_of
from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.alt_text import thumbnail
from audits.engine.errors import FileError
from audits.engine.fixes.outcome import Proposal
from audits.engine.limits import MAX_DOCUMENT_BYTES
from audits.engine.pipeline.survey import Survey
from audits.engine.workspace import Workspace


def previews_for(proposals: Sequence[Proposal], survey: Survey, files: Workspace) -> Iterator[dict[str, bytes]]:
    """By fingerprint, one file's at a time. Each is a PNG, or an SVG that a page shows."""
    unpictured: dict[str, dict[str, DocumentFix]] = defaultdict(dict)
    images: dict[str, bytes | None] = {}
    for proposal in (it for it in proposals if it.question and not it.applied):
        name = proposal.fingerprint
        if fix := survey.document_fixes.get(name):
            # A picture of a group or an object is of only one of its parts.
            if kind_of(proposal.path) != "pdf" and not (name in survey.pictures and fix.subject):
                unpictured[proposal.path][name] = fix
        elif path := next((it.image_path for it in survey.fixes.get(name, ()) if it.image_path), None):
            if path not in images:
                images[path] = _image(path, files)
            if image := images[path]:
                yield {name: image}
    if unpictured and libreoffice.is_installed():
        yield from (_rendered(path, fixes, files) for path, fixes in unpictured.items())


def _image(path: str, files: Workspace) -> bytes | None:
    with suppress(FileError):
        data = files.read(path)
        return data if path.lower().endswith(".svg") else thumbnail(data)
    return None


def _rendered(path: str, fixes: dict[str, DocumentFix], files: Workspace) -> dict[str, bytes]:
    from audits.engine.documents.rendering import PICTURED_ACTIONS, render  # slow to import

    wanted, kind = {name: it for name, it in fixes.items() if it.action in PICTURED_ACTIONS}, kind_of(path) or ""
    with suppress(FileError):  # the question stands without its picture
        return render(as_current_format(files.read(path, MAX_DOCUMENT_BYTES), kind), kind, wanted) if wanted else {}
    return {}

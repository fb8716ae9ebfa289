"""A chunk stores its own pictures, so that the join, which one worker does alone, handles only their ids."""

from audits.engine.chunks.messages import Part
from audits.engine.findings import Audit
from studio.files.blobs import store_blobs
from studio.files.models import Blob
from studio.projects.models import Tenant

STAND_IN = b"blob "


def store_pictures(tenant: Tenant, part: Part) -> list[Blob]:
    """Stores each picture, and replaces it in the audit with a placeholder."""
    pictures = list({*part.document_pictures.values(), *(picture for _, picture in part.markup_pictures)})
    blobs = store_blobs(tenant, pictures)
    stand_ins = {picture: b"%s%d" % (STAND_IN, blob.pk) for picture, blob in zip(pictures, blobs, strict=True)}
    part.markup_pictures = [(key, stand_ins[picture]) for key, picture in part.markup_pictures]
    part.document_pictures = {name: stand_ins[picture] for name, picture in part.document_pictures.items()}
    return blobs


def take_stand_ins(audit: Audit) -> dict[str, int]:
    """Removes the placeholders from the audit, and returns their blobs' ids by fingerprint."""
    names = [name for name, picture in audit.pictures.items() if picture.startswith(STAND_IN)]
    return {name: int(audit.pictures.pop(name).removeprefix(STAND_IN)) for name in names}

"""A worker's side of a run of URLs."""

import hashlib

from msgspec.structs import replace

from audits.engine.findings import Audit
from audits.engine.sites.request import SiteRequest
from audits.live_sites.admission import allowed_origins
from audits.live_sites.masking import Mask
from audits.live_sites.models import SiteAudit
from audits.live_sites.sealing import unseal

LONGEST_PATH = 800  # as for files
DIGEST_LENGTH = 12


def request_of(stored: SiteAudit) -> SiteRequest:
    """With the origins that are allowed now, which may be fewer than when it was asked for."""
    return replace(unseal(stored.sealed_request), allowed_origins=allowed_origins())


def make_storable(audit: Audit, site: SiteRequest) -> None:
    Mask(site).apply(audit)
    for file in audit.files:
        file.path, file.module_id = _shortened(file.path), _shortened(file.module_id)
    audit.views = {_shortened(path): view for path, view in audit.views.items()}


def _shortened(name: str) -> str:
    if len(name) <= LONGEST_PATH:
        return name
    digest = hashlib.sha256(name.encode()).hexdigest()[:DIGEST_LENGTH]
    return f"{name[: LONGEST_PATH - DIGEST_LENGTH - 1]}-{digest}"

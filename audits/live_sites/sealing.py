"""A site's request holds its credentials, so it is stored only encrypted."""

import msgspec

from audits.engine.sites.request import SiteRequest
from studio.files.errors import UploadRefused
from studio.sealing import SealBroken, seal_text, unseal_text

PURPOSE = "site-credentials"


def seal(site: SiteRequest) -> str:
    return seal_text(msgspec.json.encode(site).decode(), PURPOSE)


def unseal(sealed: str) -> SiteRequest:
    try:
        return msgspec.json.decode(unseal_text(sealed, PURPOSE), type=SiteRequest)
    except SealBroken as error:
        raise UploadRefused(
            "The URLs and credentials were stored under another secret key. "
            "Give the server and its workers the same key, or start a new audit."
        ) from error

"""Checks that a site may be audited. No error message repeats a credential."""

import re

import msgspec
from django.conf import settings

from audits.engine.findings import Record
from audits.engine.sites.request import SiteRequest, origin_of
from studio.files.errors import UploadRefused

NONE_ALLOWED = "This studio may not reach any site yet. Its operator lists origins in A11Y_STUDIO_ALLOWED_ORIGINS."
HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
HEADER_VALUE = re.compile(r"[\t\x20-\x7e]*")


class Entry(Record):
    name: str
    value: str


class StoredOrigin(Record):
    origin: str
    local_storage: list[Entry] = []


class StorageState(Record):
    cookies: list[Entry] = []
    origins: list[StoredOrigin] = []


def allowed_origins() -> list[str]:
    return [origin for entry in settings.ALLOWED_ORIGINS if (origin := origin_of(entry))]


def admit(site: SiteRequest) -> None:
    """Raises UploadRefused."""
    allowed = allowed_origins()
    if not allowed:
        raise UploadRefused(NONE_ALLOWED)
    if site.allowed_origins is not None:
        raise UploadRefused("Only the studio’s operator says which origins are allowed.")
    for number, url in enumerate(site.urls, start=1):
        origin = origin_of(url)
        if origin is None or not url.isprintable():
            raise UploadRefused(f"URL {number} must begin with http:// or https://, and hold no user or password.")
        if origin not in allowed:
            raise UploadRefused(f"{origin} is not among the origins that this studio may reach.")
    if not site.viewports or len(set(site.viewports)) < len(site.viewports):
        raise UploadRefused("Choose desktop, mobile or both, once each.")
    for number, (name, value) in enumerate(site.headers.items(), start=1):
        if not (HEADER_NAME.fullmatch(name) and HEADER_VALUE.fullmatch(value)):
            raise UploadRefused(f"Header {number} has a character that HTTP does not allow.")
        if name.lower() == "host":  # it would reach another site on the same server
            raise UploadRefused("The Host header comes from the URL, and cannot be set.")
    storage_of(site)


def storage_of(site: SiteRequest) -> StorageState:
    try:
        return msgspec.convert(site.storage_state or {}, StorageState)
    except msgspec.ValidationError as error:
        raise UploadRefused(f"The storage state is not as Playwright saves it: {error}") from error

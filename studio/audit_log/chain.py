"""How entries are hashed and checked, in a studio or from an export."""

import hashlib
import json
from collections.abc import Iterable, Sequence

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from studio.audit_log.signing import NotGenuine, is_signature_of

HASHED = ("number", "at", "actor", "action", "project", "trace", "what", "why", "previous")


class Link(msgspec.Struct, kw_only=True):
    """An entry as plain text, with no database id in it, so that it hashes the same in any database."""

    number: int
    at: str
    actor: str
    action: str
    project: str
    trace: str
    what: str
    why: str
    previous: str
    digest: str = ""
    signature: str = ""


class Trail(msgspec.Struct, kw_only=True):
    """A tenant's exported audit trail."""

    tenant: str
    origin: str
    head: str
    people: dict[str, str]
    entries: list[Link]
    retired_keys: list[str] = []  # public keys that signed earlier entries; covered by the export's signature
    signature: str = ""


def digest_of(link: Link) -> str:
    return hashlib.sha256(json.dumps([getattr(link, name) for name in HASHED]).encode()).hexdigest()


def public_keys(in_hex: Iterable[str]) -> list[Ed25519PublicKey]:
    return [Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)) for key in in_hex]


def is_signed(link: Link, keys: Iterable[Ed25519PublicKey]) -> bool:
    return any(is_signature_of(link.digest.encode(), link.signature, key) for key in keys)


def check_chain(
    links: Iterable[Link], origin: str, head: str, key: Ed25519PublicKey, retired_keys: Sequence[str] = ()
) -> int:
    """Returns the number of entries, or raises NotGenuine at the first invalid one."""
    keys = [key, *public_keys(retired_keys)]
    previous, last = origin, None
    for number, link in enumerate(links, start=1):
        if link.number != number:
            raise NotGenuine(f"Entry {number} is missing.")
        if link.digest != digest_of(link):
            raise NotGenuine(f"Entry {number} was changed.")
        if link.previous != previous:
            raise NotGenuine(f"Entry {number} does not follow from the one before it.")
        if not is_signed(link, keys):
            raise NotGenuine(f"Entry {number} was not signed with this key.")
        previous, last = link.digest, link
    length = last.number if last else 0
    if previous != head:
        raise NotGenuine(f"The entries after number {length} are missing.")
    return length

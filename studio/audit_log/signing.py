"""Ed25519 signatures inside JSON and YAML files. It needs no Django, so that `verify` works anywhere.

A file's last key is `signature`. What is signed is the file's own bytes with that value empty, so any change shows.
"""

import base64
import re

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

SIGNATURE = re.compile(rb"""signature"?: ["']([A-Za-z0-9+/=]*)["']\s*}?\s*\Z""")


class NotGenuine(Exception):
    """A signature or a hash chain failed verification. The message says why."""


def signature_of(data: bytes, key: Ed25519PrivateKey) -> str:
    return base64.b64encode(key.sign(data)).decode()


def is_signature_of(data: bytes, signature: str, key: Ed25519PublicKey) -> bool:
    try:
        raw = base64.b64decode(signature, validate=True)
        key.verify(raw, data)
    except (InvalidSignature, ValueError):
        return False
    return base64.b64encode(raw).decode() == signature  # Base64's last digit has unused bits that could be altered


def sign_file(content: bytes, key: Ed25519PrivateKey) -> bytes:
    """Fills in the empty `signature` value that `content` must end with."""
    place = SIGNATURE.search(content)
    if place is None or place[1]:
        raise ValueError("The file has no empty signature to fill.")
    return content[: place.start(1)] + signature_of(content, key).encode() + content[place.end(1) :]


def check_file(content: bytes, key: Ed25519PublicKey) -> None:
    if not SIGNATURE.search(content):
        raise NotGenuine("It has no signature at its end. Only a studio signs, and only some files.")
    if _holds(content, key):
        return
    if _holds(content.replace(b"\r\n", b"\n"), key):
        raise NotGenuine("Its line ends were changed to CRLF after it was signed, as git can do on Windows.")
    raise NotGenuine("It was changed after it was signed, or another key signed it.")


def _holds(content: bytes, key: Ed25519PublicKey) -> bool:
    place = SIGNATURE.search(content)
    return place is not None and is_signature_of(
        content[: place.start(1)] + content[place.end(1) :], place[1].decode(), key
    )

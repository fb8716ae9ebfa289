"""The signing key. It stays out of the database, so that holding the database is not enough to forge.

As text it is the private key in hex, then the public half of each key that it replaced, separated by commas.
"""

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.conf import settings

from studio.audit_log.chain import public_keys
from studio.secret_key import stored_key


def new_signing_key() -> str:
    return Ed25519PrivateKey.generate().private_bytes_raw().hex()


def signing_key_text() -> str:
    """Made on first use, and read each time, so that running processes follow a rotation."""
    return settings.SIGNING_KEY or stored_key(settings.DATA_FOLDER / "signing-key", new_signing_key)


def signing_key() -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(signing_key_text().partition(",")[0]))


def retired_keys() -> list[str]:
    return signing_key_text().split(",")[1:]


def rotated_signing_key() -> str:
    """A new key that remembers the earlier ones. Nothing is stored."""
    return ",".join([new_signing_key(), signing_key().public_key().public_bytes_raw().hex(), *retired_keys()])


def public_key_pem() -> bytes:
    """The current key, which is the one that `verify` reads, and below it the retired ones."""
    keys = [signing_key().public_key(), *public_keys(retired_keys())]
    return b"".join(
        key.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo) for key in keys
    )

"""The signing key. It is kept out of the database, so that database access is not enough to forge entries.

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
    """The key is created on first use, and read on every call so that running processes pick up a rotation."""
    return settings.SIGNING_KEY or stored_key(settings.DATA_FOLDER / "signing-key", new_signing_key)


def signing_key() -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(signing_key_text().partition(",")[0]))


def retired_keys() -> list[str]:
    return signing_key_text().split(",")[1:]


def rotated_signing_key() -> str:
    """Returns a new key followed by the public halves of the earlier ones, without storing it."""
    return ",".join([new_signing_key(), signing_key().public_key().public_bytes_raw().hex(), *retired_keys()])


def public_key_pem() -> bytes:
    """The current public key, which `verify` reads, followed by the retired ones."""
    keys = [signing_key().public_key(), *public_keys(retired_keys())]
    return b"".join(
        key.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo) for key in keys
    )

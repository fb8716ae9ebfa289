from functools import cache

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.conf import settings
from filelock import FileLock


@cache
def signing_key() -> Ed25519PrivateKey:
    """Made on first use. It stays out of the database, so that holding the database is not enough to forge."""
    path = settings.DATA_FOLDER / "signing-key"
    with FileLock(settings.DATA_FOLDER / "signing-key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(Ed25519PrivateKey.generate().private_bytes_raw().hex())
        return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(path.read_text()))


def public_key_pem() -> bytes:
    key = signing_key().public_key()
    return key.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)

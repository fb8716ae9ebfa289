"""a11y-studio verify"""

import argparse
import sys
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath

import msgspec
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from audits.engine.errors import AuditError
from audits.reports.artifacts import SIGNED_NAMES
from studio.audit_log.chain import Trail, check_chain
from studio.audit_log.signing import NotGenuine, check_file
from studio.files.incoming import DAMAGE

GENUINE, NOT_GENUINE, CANNOT_VERIFY = 0, 1, 2
MAX_ZIPPED_BYTES = 64 * 1024 * 1024


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="signed files, folders or ZIPs of them, or an exported trail",
    )
    parser.add_argument("--key", required=True, type=Path, metavar="FILE", help="a studio's /signing-key.pem")


def run(arguments: argparse.Namespace) -> int:
    try:
        key = _public_key(arguments.key)
        results = [result for path in arguments.paths for result in _verify_all(path, key)]
    except AuditError as error:
        print(f"a11y-studio: {error}", file=sys.stderr)
        return CANNOT_VERIFY
    return GENUINE if all(results) else NOT_GENUINE


def _public_key(file: Path) -> Ed25519PublicKey:
    try:
        key = load_pem_public_key(file.read_bytes())
    except OSError as error:
        raise AuditError(f"The key {file} cannot be read: {error.strerror}.") from error
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise AuditError(f"{file} is not an Ed25519 public key. Download it from the studio's /signing-key.pem.")
    return key


def _verify_all(path: Path, key: Ed25519PublicKey) -> list[bool]:
    try:
        results = [_verify(name, read(), key) for name, read in _signed_files(path)]
    except (*DAMAGE, RuntimeError) as error:  # RuntimeError: the ZIP has a password
        raise AuditError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from error
    if not results:
        raise AuditError(f"{path} holds no {' or '.join(SIGNED_NAMES)}.")
    return results


def _signed_files(path: Path) -> Iterator[tuple[str, Callable[[], bytes]]]:
    if path.is_dir():
        yield from (
            (str(it), it.read_bytes) for it in sorted(path.rglob("*")) if it.name in SIGNED_NAMES and it.is_file()
        )
    elif path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive:
            for entry in archive.infolist():
                if PurePosixPath(entry.filename).name in SIGNED_NAMES:
                    yield f"{path}: {entry.filename}", partial(_unpack, archive, entry)
    else:
        yield str(path), path.read_bytes


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as member:
        return member.read(MAX_ZIPPED_BYTES)  # a longer file is truncated, and so fails verification


def _verify(name: str, content: bytes, key: Ed25519PublicKey) -> bool:
    name = name if name.isprintable() else ascii(name)
    try:
        check_file(content, key)
        print(f"genuine  {name}{_chain_in(content, key)}")
    except NotGenuine as error:
        print(f"FAILED   {name}: {error}")
        return False
    return True


def _chain_in(content: bytes, key: Ed25519PublicKey) -> str:
    """Verifies the entries of an exported audit trail, since the studio signs an export without checking them."""
    try:
        trail = msgspec.json.decode(content, type=Trail)
    except msgspec.DecodeError:
        return ""
    count = check_chain(trail.entries, trail.origin, trail.head, key, trail.retired_keys)
    return f": {count} entries, ending in {trail.head}"

"""Gets a package's stylesheets from the npm registry that this machine is set to. A project cannot name another."""

import base64
import hashlib
import io
import os
import re
import tarfile
import time
import zlib
from functools import lru_cache
from pathlib import Path

import msgspec

from audits.engine.limits import MAX_FETCH_SECONDS, MAX_PACKAGE_BYTES, MAX_UNPACKED_BYTES, MEBIBYTE
from audits.engine.markup.styles.sharing import table
from audits.engine.markup.styles.versions import HASH, best_version
from audits.engine.store import keep, kept
from audits.engine.workspace import digest

PUBLIC_REGISTRY = "https://registry.npmjs.org"
KEPT_FILE = re.compile(r"\.(?:css|s[ac]ss|less)$|^package\.json$")
SHORT_LISTING = {"Accept": "application/vnd.npm.install-v1+json"}


class NotFetched(Exception):
    """The message is a phrase that gives the cause."""


def registry_url() -> str:
    settings = Path(os.environ.get("NPM_CONFIG_USERCONFIG") or Path.home() / ".npmrc")
    text = settings.read_text(errors="replace") if settings.is_file() else ""
    in_file = re.findall(r"""^\s*registry\s*=\s*["']?([^\s"']+)""", text, re.MULTILINE)
    named = [*in_file, os.environ.get("npm_config_registry"), os.environ.get("NPM_CONFIG_REGISTRY")]  # noqa: SIM112
    return [PUBLIC_REGISTRY, *filter(None, named)][-1].rstrip("/")


@lru_cache(maxsize=16)
def stylesheets_of(name: str, wanted: str, integrity: str, folder: str | None) -> dict[str, str]:
    """By their paths in the package, with its package.json. With `integrity`, `wanted` is an exact version."""
    key = f"packages/{digest(f'{name} {wanted} {integrity}'.encode())}"
    files = kept(folder, key, dict[str, str])
    if files is None:
        version, expected = (wanted, integrity) if integrity else _listed(name, wanted)
        archive = _get(f"{name}/-/{name.rpartition('/')[2]}-{version}.tgz", {})
        if not any(_has_hash(archive, it) for it in re.findall(HASH, expected)):
            raise NotFetched(f"{name} {version} does not match the {'lock file' if integrity else 'registry'}'s hash")
        files = _unpacked(archive)
        keep(folder, key, files)
    return files


def _listed(name: str, wanted: str) -> tuple[str, str]:
    try:
        versions = table(msgspec.json.decode(_get(name.replace("/", "%2f"), SHORT_LISTING)), "versions")
    except msgspec.DecodeError:
        raise NotFetched("the registry's answer cannot be read") from None
    version = best_version(wanted, versions)
    if version is None:
        raise NotFetched(f"the registry has no {name} {wanted}")
    about = table(versions, version, "dist")
    old_hash = bytes.fromhex("".join(re.findall(r"^[0-9a-f]{40}$", str(about.get("shasum")))))
    return version, str(about.get("integrity") or f"sha1-{base64.b64encode(old_hash).decode()}")


def _get(path: str, headers: dict[str, str]) -> bytes:
    import httpx  # slow to import

    data, deadline = bytearray(), time.monotonic() + MAX_FETCH_SECONDS
    try:
        with httpx.stream(
            "GET", f"{registry_url()}/{path}", headers=headers, follow_redirects=True, timeout=20
        ) as reply:
            if not reply.is_success:
                raise NotFetched(f"the registry answered {reply.status_code}")
            for chunk in reply.iter_bytes():
                data += chunk
                if len(data) > MAX_PACKAGE_BYTES or time.monotonic() > deadline:
                    raise NotFetched(f"it is over {MAX_PACKAGE_BYTES // MEBIBYTE} MiB or {MAX_FETCH_SECONDS} seconds")
    except (httpx.HTTPError, httpx.InvalidURL):
        raise NotFetched("the registry could not be reached") from None
    return bytes(data)


def _has_hash(data: bytes, integrity: str) -> bool:
    algorithm, _, expected = integrity.partition("-")
    return base64.b64encode(hashlib.new(algorithm, data).digest()).decode() == expected


def _unpacked(archive: bytes) -> dict[str, str]:
    """Into memory, so that no name in the archive becomes a path on disk."""
    files = {}
    try:
        with tarfile.open(fileobj=io.BytesIO(archive), mode="r|gz") as members:
            for member in members:
                if member.offset_data + member.size > MAX_UNPACKED_BYTES:
                    raise NotFetched(f"it unpacks to over {MAX_UNPACKED_BYTES // MEBIBYTE} MiB")
                path = member.name.partition("/")[2]
                if member.isfile() and KEPT_FILE.search(path) and (stream := members.extractfile(member)):
                    files[path] = stream.read().decode("utf-8-sig", errors="replace")
    except (tarfile.TarError, zlib.error, EOFError):
        raise NotFetched("its archive cannot be read") from None
    return files

"""Patches that `git apply` takes, byte for byte."""

import base64
import difflib
import hashlib
import io
import os
import re
import zlib
from collections.abc import Mapping

from audits.engine.documents.formats import kind_of

BINARY_LINE = 52  # bytes
LENGTH_LETTERS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
NEEDS_QUOTING = re.compile(rb'[\x00-\x1f"\\\x7f]')


def git_patch(
    before: Mapping[str, bytes],
    after: Mapping[str, bytes],
    folder_in_repository: str = "",
    new_names: Mapping[str, str] = {},
) -> bytes:
    """git reads a text patch's paths from the working folder, but a binary patch's from the repository's top."""
    changed = [path for path in sorted(after) if before[path] != after[path]]
    binary = [path for path in changed if is_binary(path, before[path])]
    top = folder_in_repository
    return b"".join(
        [
            *(_text_patch(path, before[path], after[path]) for path in changed if path not in binary),
            *(_binary_patch(top + it, top + new_names.get(it, it), before[it], after[it]) for it in binary),
        ]
    )


def is_binary(path: str, data: bytes) -> bool:
    return kind_of(path) is not None or b"\0" in data  # UTF-16 is binary to git


def _text_patch(path: str, old: bytes, new: bytes) -> bytes:
    names = [_name(side, path) + b"\t" * (" " in path) for side in "ab"]
    before, after = io.BytesIO(old).readlines(), io.BytesIO(new).readlines()
    lines = difflib.diff_bytes(difflib.unified_diff, before, after, names[0], names[1])
    return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)


def _binary_patch(path: str, new_path: str, old: bytes, new: bytes) -> bytes:
    packed = zlib.compress(new)
    chunks = (packed[at : at + BINARY_LINE] for at in range(0, len(packed), BINARY_LINE))
    lines = [
        b"diff --git %s %s" % (_name("a", path), _name("b", new_path)),
        *[b"rename from " + _name("", path), b"rename to " + _name("", new_path)] * (path != new_path),
        b"index %s..%s" % (_object_id(old), _object_id(new)),
        b"GIT binary patch",
        b"literal %d" % len(new),
        *(LENGTH_LETTERS[len(chunk) - 1 : len(chunk)] + base64.b85encode(chunk, pad=True) for chunk in chunks),
    ]
    return b"\n".join(lines) + b"\n\n"


def _name(side: str, path: str) -> bytes:
    name = os.fsencode(f"{side}/{path}" if side else path)
    quoted = NEEDS_QUOTING.sub(lambda found: b"\\%03o" % ord(found[0]), name)
    return name if quoted == name else b'"%s"' % quoted


def _object_id(data: bytes) -> bytes:
    return hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest().encode()

"""Files' content by git's id. What is downloaded is kept, so work that a rate limit interrupts goes on from there."""

import hashlib
import io
import tarfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from tempfile import TemporaryFile

from audits.integrations.forges.base import Forge
from audits.integrations.forges.errors import Refused, TooLarge, Unavailable
from audits.integrations.models import Connection, FetchedFile
from studio.files.blobs import store_blobs
from studio.files.limits import MAX_HELD_BYTES, MEBIBYTE
from studio.files.models import Blob

ARCHIVE_FROM = 100  # for so many files one download is cheaper, and spares the rate limit
MAX_ARCHIVE_BYTES = 500 * MEBIBYTE
MAX_UNPACKED_BYTES = 4 * MAX_ARCHIVE_BYTES
MAX_CONTENT_BYTES = 1024 * MEBIBYTE
BATCH_SIZE, BATCH_BYTES = 500, 32 * MEBIBYTE
SHA1_DIGITS = 40


class Contents:
    def __init__(self, connection: Connection, forge: Forge, commit: str) -> None:
        self._connection, self._forge, self._commit = connection, forge, commit
        self._blobs: dict[str, Blob | None] = {}
        self._unsaved: dict[str, bytes | None] = {}
        self._size = self._unsaved_size = 0

    def __getitem__(self, git_id: str) -> Blob | None:
        """Of a file that was fetched. None if it is too large."""
        return self._blobs[git_id]

    def fetch(self, git_ids: Iterable[str]) -> None:
        wanted = sorted(set(git_ids) - self._blobs.keys())
        for start in range(0, len(wanted), BATCH_SIZE):
            kept = self._connection.fetched_files.filter(git_id__in=wanted[start : start + BATCH_SIZE])
            for row in kept.select_related("blob"):
                self._blobs[row.git_id] = row.blob
                self._count(row.blob.size if row.blob else 0)
        missing = set(wanted) - self._blobs.keys()
        try:
            if len(missing) >= ARCHIVE_FROM:
                self._take_from_archive(missing)
            for git_id in sorted(missing):
                self._keep(git_id, self._downloaded(git_id))
        finally:
            self._save()

    def _downloaded(self, git_id: str) -> bytes | None:
        stream = io.BytesIO()
        try:
            self._forge.download_blob(git_id, stream, MAX_HELD_BYTES)
        except TooLarge:
            self._count(MAX_HELD_BYTES)
            return None
        if self._id_of(stream.getvalue()) != git_id:
            raise Unavailable(f"What {self._forge.name} sent is not the file that the commit holds.")
        return stream.getvalue()

    def _take_from_archive(self, missing: set[str]) -> None:
        """.gitattributes can drop or rewrite an archive's files, so each is known by its content, never its name."""
        with TemporaryFile() as stream:
            try:
                self._forge.download_archive(self._commit, stream, MAX_ARCHIVE_BYTES)
            except Refused:
                return
            stream.seek(0)
            with suppress(tarfile.TarError, EOFError, zlib.error), tarfile.open(fileobj=stream, mode="r|gz") as archive:
                for member in archive:
                    if member.offset + member.size > MAX_UNPACKED_BYTES or not missing:
                        break
                    if member.isfile() and member.size <= MAX_HELD_BYTES and (file := archive.extractfile(member)):
                        data = file.read()
                        if (git_id := self._id_of(data)) in missing:
                            missing.remove(git_id)
                            self._keep(git_id, data)

    def _id_of(self, data: bytes) -> str:
        algorithm = "sha1" if len(self._commit) == SHA1_DIGITS else "sha256"
        return hashlib.new(algorithm, b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()

    def _count(self, size: int) -> None:
        self._size += size
        if self._size > MAX_CONTENT_BYTES:
            raise TooLarge(f"The files to read hold more than {MAX_CONTENT_BYTES // MEBIBYTE:,} MiB.")

    def _keep(self, git_id: str, data: bytes | None) -> None:
        self._count(len(data or b""))
        self._unsaved[git_id] = data
        self._unsaved_size += len(data or b"")
        if len(self._unsaved) >= BATCH_SIZE or self._unsaved_size >= BATCH_BYTES:
            self._save()

    def _save(self) -> None:
        unsaved, self._unsaved, self._unsaved_size = self._unsaved, {}, 0
        whole = {git_id: data for git_id, data in unsaved.items() if data is not None}
        blobs = store_blobs(self._connection.project.tenant, whole.values())
        self._blobs |= dict.fromkeys(unsaved) | dict(zip(whole, blobs, strict=True))
        rows = [FetchedFile(connection=self._connection, git_id=it, blob=self._blobs[it]) for it in sorted(unsaved)]
        FetchedFile.objects.bulk_create(rows, ignore_conflicts=True)

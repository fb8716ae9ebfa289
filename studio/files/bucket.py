from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage

from studio.files.limits import MEBIBYTE


@contextmanager
def _as_os_errors() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError) as error:
        raise OSError(f"The bucket cannot be used: {error}") from error


class BucketStorage(S3Storage):
    """S3-compatible storage that behaves as a folder does: it never overwrites, and it fails with OSError."""

    file_overwrite = False  # or deleting an unused blob could take the bytes of an upload that had just stored it again
    max_memory_size = 8 * MEBIBYTE
    client_config = Config(
        connect_timeout=5,
        read_timeout=30,
        retries={"mode": "standard", "total_max_attempts": 3},
        max_pool_connections=32,
        # Not every compatible server knows the checksums that boto3 would add.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )

    @cached_property
    def connection(self) -> Any:
        """One for all threads. Each request has a new thread, and a new connection costs a tenth of a second."""
        return super().connection

    @_as_os_errors()
    def _open(self, name: str, mode: str = "rb") -> File:
        stored = super()._open(name, mode)
        return stored.open()  # which downloads it

    @_as_os_errors()
    def _save(self, name: str, content: File) -> str:
        return super()._save(name, content)

    @_as_os_errors()
    def exists(self, name: str) -> bool:
        return super().exists(name)

    @_as_os_errors()
    def listdir(self, name: str) -> tuple[list[str], list[str]]:
        return super().listdir(name)

    @_as_os_errors()
    def delete(self, name: str) -> None:
        super().delete(name)

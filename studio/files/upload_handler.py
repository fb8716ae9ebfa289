from tempfile import SpooledTemporaryFile
from typing import Any

from django.core.exceptions import TooManyFilesSent
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler

from studio.files.limits import MAX_FILES, MEBIBYTE, TOO_MANY_FILES


class SpoolingUploadHandler(FileUploadHandler):
    """Keeps small files in memory.

    Django's handlers hold a descriptor open for every file of a large request, and a folder runs out of them.
    """

    count = 0

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self.count += 1
        if self.count > MAX_FILES:
            raise TooManyFilesSent(TOO_MANY_FILES)
        self.file = SpooledTemporaryFile(max_size=MEBIBYTE)  # noqa: SIM115 - closed with the request

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.file.write(raw_data)

    def file_complete(self, file_size: int) -> UploadedFile:
        self.file.seek(0)
        return UploadedFile(self.file, self.file_name, self.content_type, file_size)

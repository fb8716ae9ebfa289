import posixpath

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def attachment(content: bytes, path: str, content_type: str = "application/octet-stream") -> HttpResponse:
    """A file that a browser saves, under the last part of `path`, and never displays."""
    disposition = content_disposition_header(True, posixpath.basename(path))
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})

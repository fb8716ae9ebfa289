from collections.abc import Iterator
from contextlib import contextmanager

from ninja.errors import HttpError

from audits.repairs.errors import Refused


@contextmanager
def answering_refusals() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise HttpError(409, str(refusal)) from refusal

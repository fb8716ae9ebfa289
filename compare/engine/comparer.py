"""One source against one target after another. A target that fails takes no other with it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import duckdb
from msgspec.structs import replace

from compare.engine.errors import CompareError
from compare.engine.manifest import NOT_FOUND, Entry
from compare.engine.opened import Opened, open_file
from compare.engine.options import Options
from compare.engine.pairs import compare_pair
from compare.engine.report import Target
from compare.engine.tables.store import Store

logger = logging.getLogger(__name__)

MIXED_PAIR_REFUSED = (
    "A document cannot be compared with a table here, because the setting enable_cross_format_compare is off. "
    "Tables can still be compared with tables, and documents with documents."
)


class Comparer:
    def __init__(self, entry: Entry, path: Path, options: Options, cross_format: bool = True) -> None:
        self.options = options
        self.cross_format = cross_format
        self._store = Store()
        self.source = self._open(entry, path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    def compare(self, entry: Entry, path: Path, on_read: Callable[[Opened], None] = lambda _: None) -> Target:
        source = self.source.envelope
        if source.status == "failed":
            return Target.of(entry.failed(f"The source could not be read. {source.error}"))
        if entry.kind and entry.kind != source.kind and not self.cross_format:
            return Target.of(entry.failed(MIXED_PAIR_REFUSED))
        mark = self._store.mark()
        try:
            return self._compare(self._open(entry, path, self.source), on_read)
        finally:
            self._store.drop_since(mark)

    def _compare(self, target: Opened, on_read: Callable[[Opened], None]) -> Target:
        envelope, source = target.envelope, self.source.envelope
        if envelope.status == "failed":
            return Target.of(envelope)
        on_read(target)
        try:
            with _explained(envelope.name):
                if misread := _misread(self.source, target) or _misread(target, self.source):
                    return Target.of(replace(envelope, status="failed", error=misread), asks=["encoding"])
                comparison = compare_pair(self.source, target, self.options)
        except CompareError as error:
            return Target.of(replace(envelope, status="failed", error=str(error)))
        causes = [f"The source was only partly read. {source.error}"] if source.status == "partial" else []
        if cause := " ".join(filter(None, [*causes, envelope.error, *(it.text for it in comparison.doubts)])):
            envelope = replace(envelope, status="partial", error=cause)
        return Target.of(envelope, comparison, [it.setting for it in comparison.doubts if it.setting])

    def _open(self, entry: Entry, path: Path, source: Opened | None = None) -> Opened:
        try:
            with _explained(entry.name):
                return open_file(self._store, entry, path, self.options, source)
        except CompareError as error:
            return Opened(entry.failed(str(error)))


def _misread(file: Opened, other: Opened) -> str | None:
    """A wrong guess at an encoding would show as differences that are none."""
    guess = file.encoding
    if not guess or not guess.warning or not (better := guess.better_match(other.foreign_text())):
        return None
    return (
        f"“{file.envelope.name}” does not name its encoding. It has more words in common with the other file as "
        f"{better} than as {guess.name}. Set the encoding: --encoding {better.lower()}."
    )


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except CompareError:
        raise
    except FileNotFoundError as error:
        raise CompareError(NOT_FOUND) from error
    except UnicodeError as error:
        raise CompareError(
            "The file is not text in the encoding that it was read in. Name its own (--encoding)."
        ) from error
    except OSError as error:
        raise CompareError(f"The file cannot be read: {error.strerror or error}.") from error
    except (duckdb.OutOfMemoryException, duckdb.IOException, MemoryError) as error:
        raise CompareError("There is not enough memory or temporary disk space for a table this large.") from error
    except Exception as error:
        logger.exception("Comparing %s failed.", name)
        raise CompareError(f"The engine met an unexpected error ({type(error).__name__}).") from error

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

MEBIBYTE = 2**20
Maker = Callable[[Path], object]


class Case(NamedTuple):
    name: str
    make: Maker  # writes the input into a folder
    says: str  # words of the refusal
    words: Sequence[str] = ("audit", ".", "--format", "json")


def texts(files: Callable[[], dict[str, str]]) -> Maker:
    return lambda folder: [(folder / name).write_text(text) for name, text in files().items()]


def vast(name: str, start: bytes = b"", beside: dict[str, str] | None = None) -> Maker:
    """A file of 2 GiB, which takes no room on the disk."""

    def make(folder: Path) -> None:
        texts(lambda: beside or {})(folder)
        with (folder / name).open("wb") as file:
            file.write(start)
            file.truncate(2048 * MEBIBYTE)

    return make

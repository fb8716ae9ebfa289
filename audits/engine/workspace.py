"""The submitted files. Every read goes through here, so none leaves the root and each one is known to the cache."""

import hashlib
import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from audits.engine.errors import FileError
from audits.engine.limits import MAX_DOCUMENT_BYTES, MAX_MARKUP_BYTES, MAX_RESOURCE_BYTES, MEBIBYTE
from audits.engine.source import SourceText, decode
from audits.engine.walk import FileTree

Scanned = TypeVar("Scanned")
CONTENT, EXISTENCE, ENDING, LISTING, LOOKUP = "content", "exists", "ending", "listing", "lookup"
LOOKUP_PACKAGE = "audits.engine.markup."
PLAIN_NAME = re.compile(r"(?!\.\.\Z)[^\0\\:]*")  # which stays in its folder, on Windows too


def digest(data: bytes) -> str:
    return _hash(data).hexdigest()


def _hash(data: bytes = b"") -> Any:
    return hashlib.blake2b(data, digest_size=12)


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"The file cannot be read: {error.strerror}.") from error


class Workspace:
    """Paths are POSIX and relative to the root. Answers are remembered: make a new one for each audit."""

    def __init__(
        self,
        root: Path,
        drafts: Mapping[str, Path | None] | None = None,
        walked: Iterable[str] | None = None,
        tracked: Collection[str] = frozenset(),
    ) -> None:
        """`drafts` are files elsewhere that stand in for some under the root, or None for one that is to be absent.

        `tracked` files are listed whatever their folder is called. `walked` saves walking the root again.
        """
        self.tracked = tracked
        self.root = root.resolve()
        self.walked = FileTree(self.root, tracked) if walked is None else walked
        self.drafts = drafts or {}
        self.files_read: set[str] = set()
        self._sources: dict[str, SourceText | FileError] = {}
        self._scans: dict[tuple[str, object], Any] = {}
        self._folders: dict[str, tuple[Path, bool]] = {}
        self._exists: dict[str, bool] = {}
        self._answers: dict[str, str] = {}
        self._found: dict[tuple[object, str], Any] = {}

    @classmethod
    def of_everything(cls, root: Path) -> "Workspace":
        """For a folder of files that were sent. Whoever sent a layout meant it, whatever its folder is called."""
        return cls(root, tracked={it.relative_to(root).as_posix() for it in root.rglob("*")})

    def file(self, path: str, limit: int = MAX_DOCUMENT_BYTES) -> Path:
        """Where a regular file of at most `limit` bytes is, for readers that do not take it whole."""
        with _readable():
            file = self._place_of(path)
            if not (file and file.is_file()):
                raise FileError("It is not a regular file." if file and file.exists() else "The file does not exist.")
            if file.stat().st_size > limit:
                raise FileError(f"The file is larger than the limit of {limit // MEBIBYTE} MiB.")
        return file

    def read(self, path: str, limit: int = MAX_RESOURCE_BYTES) -> bytes:
        with _readable():
            data = self.file(path, limit).read_bytes()
        self.files_read.add(path)
        return data

    def head(self, path: str, size: int) -> bytes:
        with _readable(), self.file(path, sys.maxsize).open("rb") as stream:
            self.files_read.add(path)
            return stream.read(size)

    def digest_of(self, path: str) -> str:
        """Of a file of any size. Empty if it cannot be opened."""
        try:
            with self.file(path, sys.maxsize).open("rb") as stream:
                return hashlib.file_digest(stream, _hash).hexdigest()
        except (FileError, OSError):
            return ""

    def source(self, path: str) -> SourceText:
        if path not in self._sources:
            try:
                self._sources[path] = decode(self.read(path, MAX_MARKUP_BYTES), path)
            except FileError as error:
                self._sources[path] = error
        if isinstance(source := self._sources[path], FileError):
            raise source.with_traceback(None)
        return source

    def scan(self, source: SourceText, scanner: Callable[[SourceText], Scanned]) -> Scanned:
        key = (source.path, scanner)
        if key not in self._scans:
            self._scans[key] = scanner(source)
        return self._scans[key]

    def found(self, finder: Callable[["Workspace", str], Scanned], subject: str = "") -> Scanned:
        """`finder(self, subject)`, computed once."""
        if (finder, subject) not in self._found:
            self._found[finder, subject] = finder(self, subject)
        return self._found[finder, subject]

    def exists(self, path: str) -> bool:
        if path not in self._exists:
            try:
                self._exists[path] = (file := self._place_of(path)) is not None and file.is_file()
            except (FileError, OSError):
                self._exists[path] = False
        return self._exists[path]

    def files_ending(self, ending: str) -> list[str]:
        folded = ending.lower()
        name = folded[folded.rindex("/") :] if "/" in folded else folded.rpartition(".")[2]
        candidates = self._files_by_name.get(name, ())
        return [path for path, lowered in candidates if lowered.endswith(folded)]

    def files_in(self, folder: str) -> list[str]:
        return list(self.found(Workspace._list_folder, folder))

    def _list_folder(self, folder: str) -> list[str]:
        try:
            names = sorted(entry.name for entry in self._locate(folder).iterdir() if entry.is_file())
        except (FileError, OSError):
            return []
        return [posixpath.join(folder, name) for name in names]

    def answer(self, question: str) -> str:
        """A digest of today's answer to a question that a ProjectFiles recorded."""
        if question not in self._answers:
            kind, _, subject = question.partition(":")
            if kind == CONTENT:
                try:
                    answer = self.read(subject)
                except FileError as error:
                    answer = b"\0" + str(error).encode()
            elif kind == LOOKUP:
                module, name, subject = subject.split(":", 2)
                finder = getattr(import_module(LOOKUP_PACKAGE + module), name)
                answer = ascii(self.found(finder, subject)).encode()
            else:
                ask = {EXISTENCE: self.exists, ENDING: self.files_ending, LISTING: self.files_in}[kind]
                answer = ascii(ask(subject)).encode()
            self._answers[question] = digest(answer)
        return self._answers[question]

    @cached_property
    def _files_by_name(self) -> dict[str, list[tuple[str, str]]]:
        """Each file in lower case, under its extension and under its name with a slash before it."""
        files = defaultdict(list)
        for path in self.walked:
            lowered = f"/{path.lower()}"
            for name in {lowered.rpartition(".")[2], lowered[lowered.rindex("/") :]}:
                files[name].append((path, lowered))
        return files

    def _place_of(self, path: str) -> Path | None:
        return self.drafts[path] if path in self.drafts else self._locate(path)

    def _locate(self, path: str) -> Path:
        try:
            folder, name = posixpath.split(path)
            if folder not in self._folders:  # resolving is slow, and most files share their folder
                place = (self.root / folder).resolve()
                self._folders[folder] = place, place.is_relative_to(self.root)
            place, is_inside = self._folders[folder]
            file = place / name
            if not is_inside or PLAIN_NAME.fullmatch(name) is None or file.is_symlink():
                file = file.resolve()
                is_inside = file.is_relative_to(self.root)
        except (ValueError, RuntimeError) as error:  # a NUL in the name, or a loop of links
            raise FileError("The path leads nowhere.") from error
        if not is_inside:
            raise FileError("The path leads outside the root folder.")
        return file


class ProjectFiles:
    """The workspace as one file's audit sees it. It notes each answer it gives, for the cache to check later."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.answers: dict[str, str] = {}

    @property
    def paths_read(self) -> list[str]:
        return paths_behind(self.answers)

    def read(self, path: str) -> bytes | None:
        self._note(CONTENT, path)
        try:
            return self.workspace.read(path)
        except FileError:
            return None

    def is_readable(self, path: str) -> bool:
        self._note(CONTENT, path)
        return path in self.workspace.files_read

    def required_source(self, path: str) -> SourceText:
        self._note(CONTENT, path)
        return self.workspace.source(path)

    def source(self, path: str) -> SourceText | None:
        """None if the file is missing, empty or not text."""
        try:
            return self.required_source(path)
        except FileError:
            return None

    def scan(self, source: SourceText, scanner: Callable[[SourceText], Scanned]) -> Scanned:
        """`scanner(source)`, computed once however many pages share the file. Do not change the result."""
        return self.workspace.scan(source, scanner)

    def exists(self, path: str) -> bool:
        self._note(EXISTENCE, path)
        return self.workspace.exists(path)

    def files_ending(self, ending: str) -> list[str]:
        """Files anywhere under the root, in any letter case. Begin with "/" to match whole names."""
        self._note(ENDING, ending)
        return self.workspace.files_ending(ending)

    def files_in(self, folder: str) -> list[str]:
        self._note(LISTING, folder)
        return self.workspace.files_in(folder)

    def look_up(self, finder: Callable[[Workspace, str], Scanned], subject: str = "") -> Scanned:
        """The answer of a search through many files. The result then depends on that answer, and not on those files.

        `finder` is a function at the top of a module under `markup`. Its answer is plain, ordered data: no sets.
        """
        self._note(LOOKUP, f"{finder.__module__.removeprefix(LOOKUP_PACKAGE)}:{finder.__name__}:{subject}")
        return self.workspace.found(finder, subject)

    def _note(self, kind: str, subject: str) -> None:
        question = f"{kind}:{subject}"
        self.answers[question] = self.workspace.answer(question)


def once(project: ProjectFiles, work: Callable[..., Scanned], *arguments: Hashable) -> Scanned:
    """`work(project, *arguments)`, done once in an audit. Each caller comes to depend on all that it read."""
    done = project.workspace.found(_done)
    if (work, arguments) not in done:
        own = ProjectFiles(project.workspace)
        done[work, arguments] = work(own, *arguments), own.answers
    result, answers = done[work, arguments]
    project.answers |= answers
    return result


def _done(_workspace: Workspace, _subject: str) -> dict[Hashable, tuple[Any, dict[str, str]]]:
    return {}


def paths_behind(answers: Mapping[str, str]) -> list[str]:
    """The files whose content a ProjectFiles gave out."""
    return [question.partition(":")[2] for question in answers if question.startswith(CONTENT)]


def folders_above(path: str) -> list[str]:
    """The folders that hold a file, nearest first, ending with the root: ""."""
    parts = path.split("/")[:-1]
    return ["/".join(parts[:length]) for length in range(len(parts), -1, -1)]


def beside(path: str, relative: str) -> str:
    """Resolves a relative path from the folder of the file at `path`."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def nearest(path: str, candidates: list[str]) -> str | None:
    """The candidate that shares the most folders with `path`."""

    def rank(candidate: str) -> tuple[int, int, str]:
        return -len(posixpath.commonpath([path, candidate])), len(candidate), candidate

    return min(candidates, key=rank, default=None)

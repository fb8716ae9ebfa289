"""A ZIP of parts that are tied together by relationships."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple, Self
from urllib.parse import unquote

from studio.formats.ooxml import containers, markup
from studio.formats.ooxml.errors import PackageError, damaged
from studio.formats.ooxml.markup import Element, q

MEBIBYTE = 1024 * 1024
MAX_PARTS = 50_000
MAX_UNPACKED_BYTES = 2048 * MEBIBYTE
MAX_WHOLE_PART_BYTES = 100 * MEBIBYTE  # a part that is streamed may be larger
MAX_XML_RATIO = 300  # real XML packs up to about 100 to 1
RATIO_APPLIES_FROM = 16 * MEBIBYTE
CHUNK_BYTES = 64 * 1024
ROOTS = {q("w:document"): "docx", q("x:workbook"): "xlsx", q("p:presentation"): "pptx"}


class Relationship(NamedTuple):
    id: str
    type: str  # the last word of its URI, the same in Strict: "slide", "image", "hyperlink"
    target: str  # a part's name, or an address if it is external
    external: bool


class Package:
    """Part names have no leading slash. Every method raises PackageError for a file that cannot be read."""

    def __init__(self, source: Path | bytes, kind: str) -> None:
        """`kind` is what the file should be: docx, xlsx or pptx. Use it as a context manager."""
        self.kind = kind
        self._file: IO[bytes] = io.BytesIO(source) if isinstance(source, bytes) else source.open("rb")
        self._trees: dict[str, Element] = {}
        self._relationships: dict[str, dict[str, Relationship]] = {}
        try:
            self.archive = self._open_archive()
            self._entries = {_key(it.filename): it for it in self.archive.infolist() if not it.is_dir()}
            self.main = self._find_main()
        except BaseException:
            self._file.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._entries

    @property
    def names(self) -> list[str]:
        return [entry.filename for entry in self._entries.values()]

    @property
    def is_signed(self) -> bool:
        return any(name.startswith("_xmlsignatures/sig") for name in self._entries) or any(
            self.related(origin, "signature") for origin in self.related("", "origin")
        )

    def entry(self, name: str) -> zipfile.ZipInfo:
        if name not in self:
            raise damaged(f"the part {name} is missing")
        return self._entries[_key(name)]

    def read(self, name: str) -> bytes:
        entry = self.entry(name)
        if entry.file_size > MAX_WHOLE_PART_BYTES:
            raise PackageError(
                f"The part {name} unpacks to more than the limit of {MAX_WHOLE_PART_BYTES // MEBIBYTE} MiB. "
                "Split the file into smaller ones."
            )
        with _unpacking(name), self.archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)  # with a size, an entry that lies about its own stops there

    def chunks(self, name: str) -> Iterator[bytes]:
        with _unpacking(name), self.archive.open(self.entry(name)) as stream:
            while chunk := stream.read(CHUNK_BYTES):
                yield chunk

    def xml(self, name: str) -> Element:
        """The part's root. It is parsed once, so every caller gets the same tree."""
        key = _key(name)
        if key not in self._trees:
            self._refuse_bomb(name)
            self._trees[key] = markup.parse(self.read(name), name)
        return self._trees[key]

    def stream(self, name: str, *tags: str) -> Iterator[Element]:
        """The elements with these tags, in little memory. Each is emptied once the next is asked for."""
        self._refuse_bomb(name)
        return markup.parse_gradually(self.chunks(name), name, tags)

    def relationships(self, name: str) -> dict[str, Relationship]:
        """A part's relationships by id. Those of the package itself are under the name ""."""
        if name not in self._relationships:
            listing = relationships_part(name)
            found = (_relationship(it, name) for it in self.xml(listing)) if listing in self else ()
            self._relationships[name] = {it.id: it for it in found if it.id}
        return self._relationships[name]

    def related(self, name: str, *types: str) -> list[str]:
        """The parts, of those that exist, that a part refers to by these types of relationship."""
        every = self.relationships(name).values()
        return [it.target for it in every if it.type in types and not it.external and it.target in self]

    def related_xml(self, name: str, *types: str) -> Element | None:
        return next(map(self.xml, self.related(name, *types)), None)

    def target(self, name: str, relationship_id: str | None) -> str | None:
        """The part that an r:id leads to, if it is in the package."""
        found = self.relationships(name).get(relationship_id or "")
        return found.target if found and not found.external and found.target in self else None

    def _open_archive(self) -> zipfile.ZipFile:
        # An encrypted or legacy file may hold a ZIP, such as its theme, which zipfile would find and open.
        if self._file.read(2) != containers.ZIP:
            raise containers.why_not_a_zip(self._file, self.kind)
        try:
            archive = zipfile.ZipFile(self._file)
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
            raise containers.why_not_a_zip(self._file, self.kind) from error
        entries = archive.infolist()
        if len(entries) > MAX_PARTS:
            raise PackageError(f"The file has more than the limit of {MAX_PARTS:,} parts. Split it into smaller ones.")
        if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
            raise PackageError(
                f"The file unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEBIBYTE:,} MiB. "
                "Split it into smaller ones."
            )
        if any(entry.flag_bits & 1 for entry in entries):
            raise PackageError("The file is a ZIP archive with a password. Unpack it, and send what it holds.")
        if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
            raise damaged("it is packed by a method that Office does not read")
        return archive

    def _find_main(self) -> str:
        main = next(iter(self.related("", "officeDocument")), None)
        if main is None:
            if "mimetype" in self and b"opendocument" in self.read("mimetype"):
                raise containers.foreign("in the OpenDocument format", self.kind)
            if "[Content_Types].xml" in self or "_rels/.rels" in self:
                raise damaged("its main part is missing")
            raise PackageError("The file is a ZIP archive, not an Office file. Unpack it, and send what it holds.")
        if main.endswith(".bin"):
            raise PackageError("The file is a binary Excel workbook. Open it in Excel and save it as .xlsx.")
        actual = ROOTS.get(str(self.xml(main).tag))
        if actual is None:
            raise containers.foreign("another kind of Office file", self.kind)
        if actual != self.kind:
            raise containers.misnamed(actual, self.kind)
        return main

    def _refuse_bomb(self, name: str) -> None:
        entry = self.entry(name)
        if entry.file_size > max(RATIO_APPLIES_FROM, entry.compress_size * MAX_XML_RATIO):
            raise PackageError(
                f"The part {name} unpacks to more than the limit of {MAX_XML_RATIO} times its packed size, "
                "as a ZIP bomb does. Ask its author for a new copy."
            )


def relationships_part(name: str) -> str:
    folder, file = posixpath.split(name)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def _key(name: str) -> str:
    """Part names are compared without regard to case, and some programs write them with backslashes."""
    return unquote(name).replace("\\", "/").lstrip("/").lower()


def _relationship(element: Element, source: str) -> Relationship:
    target, external = element.get("Target", ""), element.get("TargetMode") == "External"
    if not external:
        target = posixpath.normpath(posixpath.join("/", posixpath.dirname(source), target.replace("\\", "/")))
        target = target.lstrip("/")
    word = element.get("Type", "").rpartition("/")[2].replace("extendedProperties", "extended-properties")
    return Relationship(element.get("Id", ""), word, target, external)


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError) as error:
        raise damaged(f"the part {name} cannot be unpacked") from error

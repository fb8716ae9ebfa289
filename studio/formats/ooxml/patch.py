"""Writes a package again with some XML parts changed. Every other part keeps its bytes, name and place."""

import io
import posixpath
import zipfile
from itertools import count

from lxml import etree

from studio.formats.ooxml import markup
from studio.formats.ooxml.errors import PackageError
from studio.formats.ooxml.markup import NAMESPACES, STRICT, Element, q
from studio.formats.ooxml.package import Package, relationships_part

CONTENT_TYPES = "[Content_Types].xml"


class Patch:
    def __init__(self, package: Package) -> None:
        if package.is_signed:
            raise PackageError("The file is signed, and a repair would void the signature. Fix it, then sign again.")
        self.package = package
        self._changed: dict[str, Element] = {}
        self._added: set[tuple[str, str]] = set()
        self._strict = markup.is_strict(package.read(package.main))

    def edit(self, name: str) -> Element:
        """The part's root, which is written as it stands when the package is saved."""
        if name in self.package:
            name = self.package.entry(name).filename
            self._changed[name] = self.package.xml(name)
        return self._changed[name]

    def put(self, name: str, root: Element) -> None:
        """Writes a part that needs no listing, such as a part's relationships."""
        self._changed[name] = root

    def free_name(self, pattern: str) -> str:
        """The first of "xl/tables/table{}.xml" that no part has."""
        return next(name for number in count(1) if not self._has(name := pattern.format(number)))

    def of_type(self, content_type: str) -> list[Element]:
        """The roots of the parts of one type, those that were added too."""
        types = self.package.xml(CONTENT_TYPES)
        names = (it.get("PartName", "").lstrip("/") for it in types if it.get("ContentType") == content_type)
        return [self._changed[it] if it in self._changed else self.package.xml(it) for it in names if self._has(it)]

    def is_related(self, source: str, name: str) -> bool:
        """Whether `source` refers to a part that exists, counting those that were added."""
        known = (it.target for it in self.package.relationships(source).values())
        return self._has(name) and ((source, name) in self._added or name in known)

    def add(self, name: str, root: Element, content_type: str, source: str, relationship_type: str) -> str:
        """Adds a part that `source` refers to, and returns the id that it is referred to by."""
        self._changed[name] = root
        self._added.add((source, name))
        types = self.edit(CONTENT_TYPES)
        if not any(it.get("PartName") == f"/{name}" for it in types):
            etree.SubElement(types, q("ct:Override"), PartName=f"/{name}", ContentType=content_type)
        listing = relationships_part(source)
        if not self._has(listing):
            self._changed[listing] = etree.Element(q("rel:Relationships"), nsmap={None: NAMESPACES["rel"]})
        relationships = self.edit(listing)
        taken = {it.get("Id") for it in relationships}
        new_id = next(it for number in count(1) if (it := f"rId{number}") not in taken)
        if self._strict:
            relationship_type = relationship_type.replace(NAMESPACES["r"], STRICT[NAMESPACES["r"]])
        target = posixpath.relpath(f"/{name}", f"/{posixpath.dirname(source)}")
        for old in relationships.findall(q("rel:Relationship")):
            if (old.get("Type"), old.get("Target", "").lstrip("/")) == (relationship_type, target):
                relationships.remove(old)  # it led to a part that was missing
        etree.SubElement(relationships, q("rel:Relationship"), Id=new_id, Type=relationship_type, Target=target)
        return new_id

    def save(self) -> bytes:
        output = io.BytesIO()
        old = self.package.archive
        added = [zipfile.ZipInfo(name) for name in self._changed if name not in self.package]
        with zipfile.ZipFile(output, "w") as archive:
            archive.comment = old.comment
            for entry in [*{it.filename: it for it in old.infolist()}.values(), *added]:
                copy = zipfile.ZipInfo(entry.filename, entry.date_time)
                copy.compress_type = zipfile.ZIP_DEFLATED if entry in added else entry.compress_type
                copy.external_attr, copy.create_system = entry.external_attr, entry.create_system
                with archive.open(copy, "w") as stream:
                    if entry.filename in self._changed:
                        stream.write(markup.serialize(self._changed[entry.filename], self._strict))
                    elif not entry.is_dir():
                        stream.writelines(self.package.chunks(entry.filename))
        return output.getvalue()

    def _has(self, name: str) -> bool:
        return name in self.package or name in self._changed

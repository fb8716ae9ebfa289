"""Reads and patches Office Open XML packages: Word, Excel and PowerPoint files."""

from studio.formats.ooxml.errors import AccessRestricted, PackageError
from studio.formats.ooxml.markup import NAMESPACES, Element, is_on, q, shown_children
from studio.formats.ooxml.package import Package, Relationship

__all__ = [
    "NAMESPACES",
    "AccessRestricted",
    "Element",
    "Package",
    "PackageError",
    "Relationship",
    "is_on",
    "q",
    "shown_children",
]

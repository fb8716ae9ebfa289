"""A PDF keeps its properties twice: in an XMP packet, and in the older Info dictionary."""

from contextlib import suppress
from datetime import datetime
from typing import Any

import pikepdf
from lxml import etree
from pikepdf.models.metadata import decode_pdf_date

from audits.engine.documents.pdf.objects import decoded, dictionary, string, words
from audits.engine.findings import DocumentFacts

NAMESPACES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "pdf": "http://ns.adobe.com/pdf/1.3/",
    "pdfuaid": "http://www.aiim.org/pdfua/ns/id/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "xmp": "http://ns.adobe.com/xap/1.0/",
}


class Metadata:
    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self.info = dictionary(pdf.trailer.get("/Info"))
        self.language = string(pdf.Root.get("/Lang"))
        self.xmp: Any = None
        packet = decoded(pdf.Root.get("/Metadata")).strip(b"\0 \r\n\t")
        with suppress(etree.XMLSyntaxError):
            self.xmp = etree.fromstring(packet, etree.XMLParser(resolve_entities=False))
        self.is_broken = bool(packet) and self.xmp is None
        self.xmp_title, self.info_title = self.value("dc:title"), words(self.info.get("/Title"))
        self.title = self.xmp_title or self.info_title
        self.creator = words(self.info.get("/Creator")) or self.value("xmp:CreatorTool")

    def find(self, path: str) -> Any:
        return [] if self.xmp is None else self.xmp.xpath(path, namespaces=NAMESPACES)

    def value(self, key: str) -> str:
        """A property is an attribute, an element, or a list with one entry for each language."""
        own = f"//rdf:RDF/rdf:Description/{key}"
        paths = (f"{own}//rdf:li[@xml:lang='x-default']/text()", f"{own}//text()", f"//rdf:Description/@{key}")
        return next((" ".join(it.split()) for path in paths for it in self.find(path) if it.strip()), "")

    def written_name(self, key: str) -> str:
        """With the prefix that the file gives it."""
        return self.find(f"name(//{key} | //@{key})") or ""

    @property
    def leans_on_language(self) -> bool:
        """Has text in no language but the document's."""
        return bool(self.find("//rdf:Alt[count(rdf:li) = 1]/rdf:li[@xml:lang='x-default']"))

    def facts(self) -> DocumentFacts:
        program = words(self.info.get("/Producer")) or self.value("pdf:Producer")
        return DocumentFacts(
            title=self.title or None,
            author=words(self.info.get("/Author")) or self.value("dc:creator") or None,
            language=self.language or None,
            created=self._date("xmp:CreateDate", "/CreationDate"),
            modified=self._date("xmp:ModifyDate", "/ModDate"),
            producer=program or self.creator or None,
        )

    def _date(self, key: str, info_key: str) -> str | None:
        with suppress(ValueError):
            return datetime.fromisoformat(self.value(key)).isoformat()
        with suppress(ValueError, IndexError):
            return decode_pdf_date(words(self.info.get(info_key))).isoformat()
        return None

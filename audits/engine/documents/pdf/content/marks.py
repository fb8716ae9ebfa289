"""Follows marked content, and hands what is drawn to the tag that owns it."""

import re
from typing import Any, NamedTuple

from pikepdf import Array, Dictionary

from audits.engine.documents.pdf.content.lexer import NAME
from audits.engine.documents.pdf.content.resources import Resources, parsed
from audits.engine.documents.pdf.content.survey import Note, Survey
from audits.engine.documents.pdf.elements import Content, Point, is_apart
from audits.engine.documents.pdf.geometry import Box, Spot, union
from audits.engine.documents.pdf.objects import dictionary, string
from audits.engine.documents.pdf.tags import Tags

ONLY_MCID = re.compile(rb"\s*<<\s*/MCID\s+(\d{1,9})\s*>>\s*")
PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010fffd]")


class Mark(NamedTuple):
    content: Content | None = None
    is_artifact: bool = False
    has_language: bool = False
    replacement: list[str] | None = None  # its ActualText, until the first letters take it
    is_figure: bool = False


class Marks:
    def __init__(self, tags: Tags, survey: Survey, page: int) -> None:
        self.stack = [Mark()]
        self._tags = tags
        self._survey = survey
        self._page = page
        self._loose_end: Point = (0, 0)

    def note(self, note: Note, box: Box | None = None, sample: str = "") -> None:
        self._survey.notes[note].add(Spot(self._page, box), sample)

    def begin(self, operands: bytes, holder: Any, resources: Resources) -> None:
        content, is_artifact, has_language, replacement, is_figure = self.stack[-1]
        tag = NAME.search(operands)
        rest = operands[tag.end() :] if tag else b""
        mcid: Any = None
        if plain := ONLY_MCID.fullmatch(rest):
            mcid = int(plain[1])
        elif rest := rest.strip():
            properties = dictionary(resources.get("/Properties", rest) if rest[:1] == b"/" else parsed(rest))
            mcid = properties.get("/MCID")
            if (language := string(properties.get("/Lang"))) is not None:
                self._survey.languages[language].add(Spot(self._page))
                has_language = True
            if (actual := string(properties.get("/ActualText"))) is not None and replacement is None:
                replacement = [actual]
        else:
            properties = None
        if isinstance(mcid, int) and (owned := self._content(holder, mcid)):
            if content:
                content.holds_others = True
            content, is_figure = owned, owned.owner.role == "Figure"
            if is_artifact:
                self.note("tag in artifact")
        if tag and tag[0] == b"/Artifact":
            is_artifact = True
            if content:
                self.note("artifact in tag")
        if not plain and properties and any(key in properties for key in ("/ActualText", "/Alt", "/E")):
            self._needs_language(Mark(content, is_artifact, has_language), None)
        self.stack.append(Mark(content, is_artifact, has_language, replacement, is_figure))

    def begin_object(self, source: Any) -> None:
        """A tag may own a whole image or form."""
        content = self._tags.contents.get((source.objgen, None))
        self.stack.append(self.stack[-1]._replace(content=content) if content else self.stack[-1])

    def text(self, text: str, box: Box, start: Point, end: Point, size: float, bold: bool) -> None:
        mark = self.stack[-1]
        if mark.is_artifact:
            return
        if mark.replacement is not None:
            text = mark.replacement.pop() if mark.replacement else ""
        content = mark.content
        if not content:
            self.note("loose text" if text.strip() else "loose drawing", box, text)
            self._needs_language(mark, box)
            loose = self._survey.notes["loose text"]
            if loose.count == 2 and not is_apart(self._loose_end, start, size):
                loose.sample += text  # the first letter of a line often comes alone
            self._loose_end = end
            return
        if not text.isascii() and PRIVATE_USE.search(text) and not _is_replaced(content):
            self.note("private glyph", box)
        if not content.text:
            content.start = start
        elif is_apart(content.end, start, size):
            content.text += " "
        content.text += text
        content.end, content.page = end, self._page
        content.lacks_language |= not mark.has_language
        if not text.isspace():
            content.box = union(content.box, box)
            content.size = min(content.size or size, size)
            content.bold &= bold

    def graphic(self, note: Note, box: Box, image: Any = None) -> None:
        mark = self.stack[-1]
        if mark.is_artifact:
            return
        if content := mark.content:
            content.page, content.box = self._page, union(content.box, box)
            if image is not None:
                content.images += (image,)
        else:
            self.note(note, box)

    def _needs_language(self, mark: Mark, box: Box | None) -> None:
        if not (mark.has_language or mark.is_artifact or (mark.content and mark.content.owner.language)):
            self.note("no language", box)

    def _content(self, holder: Any, mcid: int) -> Content | None:
        content = self._tags.contents.get((holder.objgen, mcid))
        entries = self._tags.parent_entry(holder.get("/StructParents"))
        parent = entries[mcid] if isinstance(entries, Array) and 0 <= mcid < len(entries) else None
        if content and not isinstance(parent, Dictionary):
            self.note("not in parent tree")
        if not content and (owner := self._tags.element_at(parent)):
            # The tag names the content, but not the right page or form.
            content = next((it for it in owner.kids if isinstance(it, Content) and it.mcid == mcid), None)
        return content


def _is_replaced(content: Content) -> bool:
    """A list's bullet needs no text: the list itself is announced."""
    if not content.text and content.owner.is_within("LI"):
        return True
    return any(it.alt or it.actual_text or it.role == "Lbl" for it in (content.owner, *content.owner.ancestors()))

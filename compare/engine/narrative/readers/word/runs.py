"""The text of a Word paragraph. Every element is understood, known to show nothing, or named in a gap."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from lxml.etree import QName

from compare.engine.narrative.formatting import generated, struck, subscript, superscript
from compare.engine.narrative.readers.drawings import paragraphs_in
from compare.engine.narrative.readers.symbols import is_symbol_font, symbol, unknown_symbol
from compare.engine.narrative.readers.word.equations import equation
from compare.engine.narrative.readers.word.styles import VALUE, Look, Styles, number_of, value_of
from studio.formats.ooxml import Element, is_on, q, shown_children


def _tags(names: str) -> set[str]:
    return {q(name if ":" in name else f"w:{name}") for name in names.split()}


UNSEEN = _tags(
    "del moveFrom delText delInstrText pPr rPr m:rPr sdtPr sdtEndPr smartTagPr customXmlPr rubyPr tcPr trPr tblPr "
    "tblPrEx tblGrid sectPr background softHyphen lastRenderedPageBreak proofErr bookmarkStart bookmarkEnd permStart "
    "permEnd commentReference annotationRef footnoteRef endnoteRef separator continuationSeparator fldData"
)
RANGE_MARK = re.compile(r".*Range(?:Start|End)")
WRAPPERS = _tags("body ins moveTo sdt sdtContent customXml smartTag hyperlink dir bdo ruby rubyBase rt")
CHARACTERS = {q("w:tab"): "\t", q("w:ptab"): "\t", q("w:br"): "\n", q("w:cr"): "\n", q("w:noBreakHyphen"): "-"}
NOTE_MARKS = _tags("footnoteReference endnoteReference")
PAGE_FIELDS = {"PAGE", "NUMPAGES", "SECTIONPAGES"}
# Without a saved result these show nothing, or what the form's data says. Word works out any other anew.
SILENT_FIELDS = {"", "XE", "TC", "TA", "RD", "SET", "ASK", "ADDIN", "PRIVATE", "ADVANCE", "HYPERLINK", "INCLUDEPICTURE"}
SILENT_FIELDS |= {"FORMCHECKBOX", "FORMDROPDOWN", "FORMTEXT"}
POSITIONS = {"superscript": superscript, "subscript": subscript}

Piece = tuple[Look, str]


@dataclass
class _Field:
    form: Element | None
    code: str = ""
    has_result: bool = False

    @property
    def name(self) -> str:
        return "".join(self.code.split()[:1]).upper()

    @property
    def shows_result(self) -> bool:
        return self.has_result and self.name not in {*PAGE_FIELDS, "FORMCHECKBOX", "FORMDROPDOWN"}


class Runs:
    def __init__(self, styles: Styles) -> None:
        self.boxes: list[Element] = []
        self.notes: list[tuple[str, str | None]] = []  # each mark's tag and id
        self.unread: dict[str, None] = {}
        self._styles = styles
        self._style: str | None = None
        self._fields: list[_Field] = []

    def text_of(self, paragraph: Element) -> str:
        self._style = self._styles.of_paragraph(paragraph)
        return _written(self._within(paragraph, Look()))

    def pass_over(self, element: Element) -> None:
        name = QName(element).localname
        if element.tag not in UNSEEN and not RANGE_MARK.fullmatch(name):
            self.unread[f"content of the kind “{name[:40]}”"] = None

    def end_story(self) -> None:
        """A field that never ends would hide all that follows it."""
        if any(not it.shows_result for it in self._fields):
            self.unread["a field that never ends"] = None
        self._fields = []

    def _within(self, parent: Element, look: Look) -> Iterator[Piece]:
        for child in shown_children(parent):
            yield from self._pieces(child, look)

    def _pieces(self, element: Element, look: Look) -> Iterator[Piece]:
        tag = str(element.tag)
        if tag in (q("w:r"), q("m:r")):
            yield from self._within(element, self._styles.look(element, self._style))
        elif tag in WRAPPERS:
            yield from self._within(element, look)
        elif tag == q("w:fldChar"):
            yield look, self._field_mark(element)
        elif tag == q("w:instrText"):
            for field in self._fields[-1:]:
                field.code += element.text or ""
        elif tag == q("w:fldSimple"):
            self._fields.append(field := _Field(None, element.get(q("w:instr"), ""), bool(len(element))))
            yield from self._within(element, look)
            self._fields = [it for it in self._fields if it is not field]
            yield look, self._field_text(field)
        elif tag not in UNSEEN and not look.hidden and all(it.shows_result for it in self._fields):
            yield look, self._content(element, tag, look)

    def _content(self, element: Element, tag: str, look: Look) -> str:
        if tag in (q("w:t"), q("m:t")):
            text = element.text or ""
            return "".join(self._symbol(look.font, ord(it)) for it in text) if is_symbol_font(look.font) else text
        if tag in CHARACTERS:
            return CHARACTERS[tag]
        if tag in NOTE_MARKS:
            self.notes.append((tag, element.get(q("w:id"))))
            return generated("[note]")
        if tag in (q("m:oMath"), q("m:oMathPara")):
            return equation(element, self._in_equation)
        if QName(element).localname in ("sym", "symEx"):
            given = {QName(name).localname: value for name, value in element.items()}
            if re.fullmatch(r"[0-9A-Fa-f]{1,6}", code := given.get("char", "")):
                return self._symbol(given.get("font", ""), int(code, 16))
        if tag in (q("w:drawing"), q("w:pict")):
            return "".join(self._drawn(element))
        if tag == q("w:pgNum"):
            return generated("[page]")
        if tag == q("w:object"):
            self.unread["an embedded object, such as a workbook or an old equation"] = None
        else:
            self.pass_over(element)
        return ""

    def _in_equation(self, element: Element) -> str:
        if element.tag in WRAPPERS:
            return "".join(equation(it, self._in_equation) for it in shown_children(element))
        return _written(self._pieces(element, Look()))

    def _symbol(self, font: str, code: int) -> str:
        if (known := symbol(font, code)) is None:
            self.unread[f"a symbol of the font “{font[:40]}”"] = None
        return known or unknown_symbol(font, code)

    def _drawn(self, parent: Element) -> Iterator[str]:
        for child in shown_children(parent):
            if child.tag == q("w:txbxContent"):
                self.boxes.append(child)
            elif child.tag == q("v:textpath") and child.get("string"):  # WordArt, and watermarks
                yield f"\n{child.get('string')}\n"
            elif child.tag == q("a:txBody"):
                yield from (f"\n{text}\n" for text in paragraphs_in(child))
            elif QName(child).localname in ("contentPart", "control", "OLEObject"):
                self.unread["ink, a control or an embedded object"] = None
            elif QName(child).localname == "chart" and child.tag != q("c:chart"):
                self.unread["a chart of a newer kind, such as a waterfall"] = None
            else:
                yield from self._drawn(child)

    def _field_mark(self, mark: Element) -> str:
        kind = mark.get(q("w:fldCharType"))
        if kind == "begin":
            self._fields.append(_Field(mark.find(q("w:ffData"))))
        elif self._fields and kind == "separate":
            self._fields[-1].has_result = True
        elif self._fields:
            return self._field_text(self._fields.pop())
        return ""

    def _field_text(self, field: _Field) -> str:
        """What a field that has ended shows, other than its saved result."""
        if field.shows_result or not all(it.shows_result for it in self._fields):
            return ""
        if field.name in PAGE_FIELDS:
            return generated("[page]")
        if field.form is not None:
            return _form_value(field.form)
        if field.name not in SILENT_FIELDS:
            self.unread[f"a field ({field.name[:40]}) with no saved result"] = None
        return ""


def _form_value(form: Element) -> str:
    if (box := form.find(q("w:checkBox"))) is not None:
        states = [*box.iterfind(q("w:checked")), *box.iterfind(q("w:default"))]
        return "☒" if states and is_on(states[0].get(VALUE), default=True) else "☐"
    if (choices := form.find(q("w:ddList"))) is not None:
        at = number_of(choices, "w:result", default=number_of(choices, "w:default"))
        return "".join(it.get(VALUE, "") for it in choices.findall(q("w:listEntry"))[at : at + 1])
    return value_of(form, "w:textInput/w:default") or ""


def _written(pieces: Iterator[Piece]) -> str:
    """Word cuts text into runs anywhere, so those that look alike are joined first."""
    texts = []
    shown = ((look._replace(font=""), text) for look, text in pieces if text and not look.hidden)
    for (look, is_generated), group in groupby(shown, key=lambda it: (it[0], it[1].startswith("\ufff9"))):
        text = "".join(text for _, text in group)
        if not is_generated:
            text = text.upper() if look.capitals else text
            text = POSITIONS[look.position](text) if look.position in POSITIONS else text
            text = struck(text) if look.struck else text
        texts.append(text)
    return "".join(texts)

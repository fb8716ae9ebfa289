"""Renames a sheet wherever the workbook refers to it."""

import re

from audits.engine.documents.office.mending import Mend
from audits.engine.documents.office.survey import local_name
from audits.engine.errors import FileError
from studio.formats.ooxml import Element, Package, q

FORMULAS = {"f", "nf", "formula", "formula1", "formula2", "definedName", "calculatedColumnFormula", "totalsRowFormula"}
FORMULAS |= {"FmlaLink", "FmlaRange", "FmlaTxbx", "FmlaPict", "FmlaGroup"}  # in VML
FORMULA_ATTRIBUTES = {"location", "textlink", "link", "linkedCell", "listFillRange"}
FORMULA_ATTRIBUTES |= {"fmlaLink", "fmlaRange", "fmlaGroup", "fmlaTxbx"}  # of form controls
# A string, or the sheet part of a reference: 'Q1 sales'!, Sheet1!, Sheet1:Sheet3! or [1]Sheet1!.
TOKEN = re.compile(r""""(?:[^"]|"")*"|'((?:[^']|'')+)'!|((?:\[\d+\])?[^\W\d][\w.]*(?::[^\W\d][\w.]*)?)!""")
CELL_NAME = re.compile(r"[A-Za-z]{1,3}\d+|[A-Za-z]{1,3}")
INVALID = re.compile(r"[\\/?*\[\]:]|^'|'$")
MAX_NAME = 31


def rename_sheet(mend: Mend) -> None:
    sheet, new, package = mend.elements[0], " ".join(mend.value.split()), mend.patch.package
    old = sheet.get("name", "")
    others = (it.get("name", "") for it in package.xml(package.main).iter(q("x:sheet")) if it is not sheet)
    if len(new) > MAX_NAME or INVALID.search(new) or new.casefold() == "history":
        raise FileError(f"A sheet's name has at most {MAX_NAME} characters, and none of \\ / ? * [ ] :")
    if new.casefold() in map(str.casefold, others):
        raise FileError(f"Another sheet is already named “{new}”.")
    sheet.set("name", new)
    foreign = {*package.related(package.main, "externalLink", "sharedStrings", "customXml")}
    for part in package.names:
        is_candidate = part.endswith((".xml", ".rels", ".vml")) and part not in foreign
        if is_candidate and _mentions(package, part, old) and _rewrite(package.xml(part), old, new):
            mend.patch.edit(part)


def renamed(formula: str, old: str, new: str) -> str:
    def replace(match: re.Match[str]) -> str:
        if match[0].startswith('"'):
            if re.search(rf"(?i)(?<![\w\]]){re.escape(old)}'?!", match[0]):
                raise FileError(f"A formula has “{old}” inside a text, so rename the sheet in Excel and check it.")
            return match[0]
        names = (match[2] or match[1].replace("''", "'")).split(":")
        if old.casefold() not in map(str.casefold, names):
            return match[0]
        # In A1:Sheet1!B2, what stands before the colon is a cell and not a sheet.
        cell = names.pop(0) + ":" if match[2] and len(names) == 2 and CELL_NAME.fullmatch(names[0]) else ""
        joined = ":".join(new if it.casefold() == old.casefold() else it for it in names)
        return cell + "'" + joined.replace("'", "''") + "'!"

    return TOKEN.sub(replace, formula)


def _mentions(package: Package, part: str, name: str) -> bool:
    """Cheaply, so that a large sheet with no such reference is never read whole."""
    word = re.escape(name.encode())
    pattern = re.compile(rb"""%b[!':&]|(sheet=.|lpstr>)%b|&#[\dx]\w{2}""" % (word, word), re.IGNORECASE)
    tail = b""
    for chunk in package.chunks(part):
        if pattern.search(tail + chunk):
            return True
        tail = chunk[-len(word) - len("sheet=.") :]
    return False


def _rewrite(root: Element, old: str, new: str) -> bool:
    changed = False
    for element in root.iter("{*}*"):
        before, name = (element.text, element.items()), local_name(element)
        is_pivot_source = element.tag == q("c:name") and re.match(r"\[.*\]", element.text or "")
        if is_pivot_source:
            element.text = (element.text or "").replace(f"]{old}!", f"]{new}!")
        elif element.text and name in FORMULAS:
            element.text = renamed(element.text, old, new)
        elif element.tag == q("vt:lpstr") and element.text:
            element.text = new if element.text == old else renamed(element.text, old, new)
        for key in FORMULA_ATTRIBUTES.intersection(element.keys()):
            element.set(key, renamed(element.get(key, ""), old, new))
        if element.get("sheet") == old and element.get(q("r:id")) is None:  # a pivot's source in this workbook
            element.set("sheet", new)
        if element.get("Target", "").startswith("#"):
            element.set("Target", renamed(element.get("Target", ""), old, new))
        changed |= before != (element.text, element.items())
    return changed

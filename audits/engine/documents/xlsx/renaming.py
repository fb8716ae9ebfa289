"""Renames a sheet wherever the workbook refers to it."""

import re
from collections.abc import Collection
from functools import partial

from audits.engine.documents.office.mending import Mend
from audits.engine.documents.office.survey import local_name
from audits.engine.documents.xlsx.references import sheet_prefix
from audits.engine.errors import FileError
from studio.formats.ooxml import Element, Package, q

FORMULAS = {"f", "nf", "formula", "formula1", "formula2", "definedName", "calculatedColumnFormula", "totalsRowFormula"}
FORMULAS |= {"FmlaLink", "FmlaRange", "FmlaTxbx", "FmlaPict", "FmlaGroup"}  # in VML
FORMULA_ATTRIBUTES = {"location", "textlink", "link", "linkedCell", "listFillRange"}
FORMULA_ATTRIBUTES |= {"fmlaLink", "fmlaRange", "fmlaGroup", "fmlaTxbx"}  # of form controls
THRESHOLD = "cfvo"  # of a data bar, colour scale or icon set: its `val` may be a formula
REWRITTEN = " ".join(
    [f"{it}/text" for it in (*FORMULAS, "lpstr", "name")]
    + [f"@{it}" for it in (*FORMULA_ATTRIBUTES, "sheet", "Target")]
    + [f"{THRESHOLD}@val"]
)
# A string, or the sheet part of a reference: 'Q1 sales'!, Sheet1!, Sheet1:Sheet3! or [1]Sheet1!.
TOKEN = re.compile(r""""(?:[^"]|"")*"|'((?:[^']|'')+)'!|((?:\[[^\]]*\])?[^\W\d][\w.]*(?::[^\W\d][\w.]*)?)!""")
INVALID = re.compile(r"[\\/?*\[\]:]|^'|'$")
MAX_NAME = 31


def rename_sheet(mend: Mend) -> None:
    sheet, new, package = mend.elements[0], " ".join(mend.value.split()), mend.patch.package
    old = sheet.get("name", "")
    others = [it.get("name", "").casefold() for it in package.xml(package.main).iter(q("x:sheet")) if it is not sheet]
    if len(new) > MAX_NAME or INVALID.search(new) or new.casefold() == "history":
        raise FileError(f"A sheet's name has at most {MAX_NAME} characters, and none of \\ / ? * [ ] :")
    if new.casefold() in others:
        raise FileError(f"Another sheet is already named “{new}”.")
    sheet.set("name", new)
    foreign = {*package.related(package.main, "externalLink", "sharedStrings", "customXml")}
    for part in package.names:
        is_candidate = part.endswith((".xml", ".rels", ".vml")) and part not in foreign
        # Another fix may just have added a name to the main part.
        is_affected = is_candidate and (part == package.main or _mentions(package, part, old))
        if is_affected and _rewrite(package.xml(part), old, new, others):
            mend.patch.edit(part)


def renamed(formula: str, old: str, new: str, others: Collection[str] = ()) -> str:
    """`others` are the other sheets' names, in lower case. A name inside a text is left for the proof to refuse."""

    def replace(match: re.Match[str]) -> str:
        if match[0].startswith('"'):
            return match[0]
        names = (match[2] or match[1].replace("''", "'")).split(":")
        if old.casefold() not in map(str.casefold, names):
            return match[0]
        # What stands before the colon is a sheet in Jan:Sheet3!B2, and a cell in A1:Sheet3!B2.
        is_cell = match[2] and len(names) == 2 and names[0].casefold() not in (old.casefold(), *others)
        cell = names.pop(0) + ":" if is_cell else ""
        return cell + sheet_prefix(":".join(new if it.casefold() == old.casefold() else it for it in names))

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


def _rewrite(root: Element, old: str, new: str, others: Collection[str]) -> bool:
    changed, rename = False, partial(renamed, old=old, new=new, others=others)
    for element in root.iter("{*}*"):
        before, name = (element.text, element.items()), local_name(element)
        is_pivot_source = element.tag == q("c:name") and re.match(r"\[.*\]", element.text or "")
        if is_pivot_source:
            element.text = (element.text or "").replace(f"]{old}!", f"]{new}!")
        elif element.text and name in FORMULAS:
            element.text = rename(element.text)
        elif element.tag == q("vt:lpstr") and element.text:
            element.text = new if element.text == old else rename(element.text)
        for key in ({"val"} if name == THRESHOLD else FORMULA_ATTRIBUTES).intersection(element.keys()):
            element.set(key, rename(element.get(key, "")))
        if element.get("sheet") == old and element.get(q("r:id")) is None:  # a pivot's source in this workbook
            element.set("sheet", new)
        if element.get("Target", "").startswith("#"):
            element.set("Target", rename(element.get("Target", "")))
        changed |= before != (element.text, element.items())
    return changed

"""The tag tree's own soundness: known types, each where the standard lets it stand."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from pikepdf import String

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.elements import Element
from audits.engine.documents.pdf.grid import ROW_GROUPS
from audits.engine.documents.pdf.report import Report
from audits.engine.documents.pdf.roles import Role
from audits.engine.documents.pdf.tally import Tally, quoted
from audits.engine.findings import Severity
from studio.phrases import counted

# ISO 32000-1, tables 333 to 339.
PARENTS = {
    "TR": ("Table", *ROW_GROUPS),
    **dict.fromkeys(ROW_GROUPS, ("Table",)),
    **dict.fromkeys(("TH", "TD"), ("TR",)),
    "LI": ("L",),
    "LBody": ("LI",),
    "TOCI": ("TOC",),
    **dict.fromkeys(("RB", "RT", "RP"), ("Ruby",)),
    **dict.fromkeys(("WT", "WP"), ("Warichu",)),
}
CHILDREN = {
    "Table": ("TR", *ROW_GROUPS, "Caption"),
    **dict.fromkeys(ROW_GROUPS, ("TR",)),
    "TR": ("TH", "TD"),
    "L": ("LI", "L", "Caption"),
    "LI": ("Lbl", "LBody"),
    "TOC": ("TOCI", "TOC", "Caption"),
}
SEQUENCES = {"Ruby": "RB (RT|RP RT RP)", "Warichu": "WP WT WP"}
RULE_OF = {
    role: rule
    for rule, roles in {
        "PDFUA.TABLE.NESTING": ("Table", "TR", "TH", "TD", *ROW_GROUPS),
        "PDFUA.20.001": ("L", "LI", "LBody"),
        "PDFUA.TOC.NESTING": ("TOC", "TOCI"),
        "PDFUA.RUBY.NESTING": ("Ruby", "RB", "RT", "RP", "Warichu", "WT", "WP"),
    }.items()
    for role in roles
}


def check(document: Document, report: Report) -> None:
    tags = document.tags
    _roles(tags.elements, report)
    _nesting(tags.with_role(*RULE_OF), report)
    _notes(tags.with_role("Note"), report)
    message = "A tag is its own ancestor, or stands under two parents."
    report.across("PDFUA.TAG.TREE", Tally.of(it.spot for it in tags.repeated), "repeated", message=message)
    orphans = Tally.of(it.spot for it in tags.elements if "/P" not in it.source)
    message = f"{counted(orphans.count, 'tag does', 'tags do')} not name a parent."
    report.across("PDFUA.TAG.TREE", orphans, "parent", message=message)


def _roles(elements: list[Element], report: Report) -> None:
    faults: dict[Role, Tally] = defaultdict(Tally)
    for element in elements:
        if element.named.fault:
            faults[element.named].add(element.spot)
    for role, tally in faults.items():
        tag = quoted(role.tag)
        fix = DocumentFix(
            grade="input",
            reason=f"Maps {tag} to a standard tag, so that assistive technology knows what it is.",
            action="role",
            target=role.tag,
            question=f"Which standard tag does {tag} stand for, such as P, H1, Span or Sect?",
        )
        if role.standard:
            fix = DocumentFix(
                grade="review", reason=f"Gives {tag} its standard meaning.", action="role", target=role.tag
            )
        details: dict[str, Any] = {}
        if role.tag in ("Em", "Strong"):  # Chromium writes these, which PDF 2.0 added. Their text is still read
            details["severity"] = Severity.LOW
            fix.grade, fix.value, fix.question = "safe", "Span", None
        rule, message = {
            "unknown": ("PDFUA.01.004", f"The tag {tag} is not standard, and is not mapped to one that is."),
            "circular": ("PDFUA.02.001", f"The role map leads the tag {tag} in a circle."),
            "remapped": ("PDFUA.02.001", f"The role map redefines the standard tag {tag}."),
        }[role.fault or "unknown"]
        report.across(rule, tally, role.tag, message=message, fix=fix if role.tag else None, **details)


def _nesting(elements: list[Element], report: Report) -> None:
    faults: dict[tuple[str, str], Tally] = defaultdict(Tally)
    for element in elements:
        for fault in _nesting_faults(element):
            faults[RULE_OF[element.role], fault].add(element.spot)
    for (rule, fault), tally in faults.items():
        times = f" This happens {tally.count:,} times." if tally.count > 1 else ""
        # An item with no LBody is still announced as an item, and read.
        details = {"severity": Severity.MODERATE} if fault.startswith("LI holds") else {}
        report.across(rule, tally, fault, message=f"{fault}.{times}", **details)


def _nesting_faults(element: Element) -> Iterator[str]:
    role, container = element.role, element.container
    parent = container.role if container else "the root"
    # A parent with a list of its own reports the child, and an unknown one is reported as that.
    if role in PARENTS and parent not in (*PARENTS[role], *CHILDREN, ""):
        yield f"{role} stands in {parent}, but belongs in {' or '.join(PARENTS[role])}"
    if role not in CHILDREN and role not in SEQUENCES:
        return
    children = [it.role for it in element.children if it.role]
    if role in SEQUENCES:
        if not re.fullmatch(SEQUENCES[role], " ".join(children)):
            yield f"{role} does not hold {SEQUENCES[role].replace('|', ' or ')}, in that order"
        return
    for stray in sorted(set(children) - set(CHILDREN[role])):
        yield f"{role} holds {stray}, but may hold only {', '.join(CHILDREN[role])}"
    if role in ("L", "TOC") and "Caption" in children[1:]:
        yield f"{role} has a Caption that is not its first child"
    if role == "Table":
        yield from (f"Table has more than one {it}" for it in ("THead", "TFoot", "Caption") if children.count(it) > 1)
        if "TBody" not in children:
            yield from (f"Table has {it} but no TBody" for it in ("THead", "TFoot") if it in children)
        if "Caption" in children[1:-1]:
            yield "Table has a Caption that is neither its first nor its last child"


def _notes(notes: list[Element], report: Report) -> None:
    ids = {note: bytes(it) if isinstance(it := note.source.get("/ID"), String) else b"" for note in notes}
    uses = Counter(ids.values())
    missing = Tally.of(note.spot for note, it in ids.items() if not it)
    fix = DocumentFix(grade="safe", reason="Gives each note an ID of its own.", action="note-ids")
    message = f"{counted(missing.count, 'note has', 'notes have')} no ID."
    report.across("PDFUA.NOTE.ID", missing, "missing", message=message, fix=fix)
    shared = Tally.of(note.spot for note, it in ids.items() if it and uses[it] > 1)
    report.across("PDFUA.NOTE.ID", shared, "shared", message=f"{shared.count} notes share an ID with another.")

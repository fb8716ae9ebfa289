"""Follows a tag's name through the role maps to a standard type (ISO 32000-1, 14.8.4)."""

import re
from typing import Any, Literal, NamedTuple

from pikepdf import Name

from audits.engine.documents.pdf.objects import dictionary, listed, name, string

STANDARD = frozenset(
    re.findall(
        r"\w+",
        """Document Part Art Sect Div BlockQuote Caption TOC TOCI Index NonStruct Private P H H1 H2 H3 H4 H5 H6
        L LI Lbl LBody Table TR TH TD THead TBody TFoot Span Quote Note Reference BibEntry Code Link Annot
        Ruby RB RT RP Warichu WT WP Figure Formula Form""",
    )
)
LAYOUT_TABLE = "LayoutTable"  # our tag for a table that was only layout. It is mapped to Div
PDF_2_NAMESPACE = "http://iso.org/pdf2/ssn"
MATHML_NAMESPACE = "http://www.w3.org/1998/Math/MathML"
NEW_IN_PDF_2 = re.compile(r"DocumentFragment|Aside|Title|FENote|Sub|Em|Strong|Artifact|H[1-9]\d?")


class Role(NamedTuple):
    tag: str
    standard: str  # empty where the tag leads to none
    fault: Literal["unknown", "circular", "remapped"] | None = None


class Roles:
    def __init__(self, root: Any) -> None:
        self._map = dictionary(root.get("/RoleMap"))
        self._known: dict[tuple[str, Any], Role] = {}

    def of(self, tag: Any, namespace: Any) -> Role:
        key = (name(tag), None if namespace is None else dictionary(namespace).objgen)
        if key not in self._known:
            self._known[key] = self._follow(tag, namespace)
        return self._known[key]

    def _follow(self, tag: Any, namespace: Any) -> Role:
        first = name(tag)
        seen: set[tuple[str, str | None]] = set()
        while isinstance(tag, Name):
            step = (name(tag), string(dictionary(namespace).get("/NS")))
            if step in seen:
                return Role(first, "", "circular")
            seen.add(step)
            role_map = self._map if namespace is None else dictionary(dictionary(namespace).get("/RoleMapNS"))
            if standard := _standard_type(*step):
                is_remapped = namespace is None and role_map.get(tag) is not None
                return Role(standard, standard, "remapped") if is_remapped else Role(first, standard)
            tag, namespace, *_ = *listed(role_map.get(tag)), None, None
        return Role(first, "", "unknown")


def _standard_type(tag: str, namespace: str | None) -> str:
    if namespace == MATHML_NAMESPACE:
        return "Math"
    return tag if tag in STANDARD or (namespace == PDF_2_NAMESPACE and NEW_IN_PDF_2.fullmatch(tag)) else ""

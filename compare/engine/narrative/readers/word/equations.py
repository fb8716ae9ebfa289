"""An equation on one line, as one would type it: (a+b)/2, x², √(n)."""

from collections.abc import Callable

from lxml.etree import QName

from compare.engine.narrative.formatting import struck, subscript, superscript
from studio.formats.ooxml import Element, is_on, q, shown_children

# Their parts stand in the order in which they are read.
SEQUENCES = {"oMath", "oMathPara", "e", "num", "den", "deg", "fName", "lim", "sub", "sup", "box", "borderBox", "mr"}
SEQUENCES |= {"sSub", "sSup", "sSubSup", "sPre"}


def equation(element: Element, other: Callable[[Element], str]) -> str:
    """`other` gives the text of a run, and of whatever is no part of an equation's structure."""
    name = QName(element).localname
    if QName(element).namespace != QName(q("m:r")).namespace or name == "r":
        return other(element)

    def setting(key: str, default: str) -> str:
        found = element.find(q(f"m:{name}Pr/m:{key}"))
        return default if found is None else found.get(q("m:val"), "1" if default in ("0", "1") else "")

    parts = [equation(it, other) for it in shown_children(element) if not str(it.tag).endswith("Pr")]
    first, rest = "".join(parts[:1]), "".join(parts[1:])
    match name:
        case "sup":
            return superscript(first + rest)
        case "sub":
            return subscript(first + rest)
        case "f":
            return ("¦" if setting("type", "bar") == "noBar" else "/").join(map(_grouped, parts))
        case "rad":
            return f"{superscript(first)}√({rest})"
        case "d":
            return setting("begChr", "(") + setting("sepChr", "|").join(parts) + setting("endChr", ")")
        case "nary":
            return f"{setting('chr', '∫')}{''.join(parts[:-1])}({''.join(parts[-1:])})"
        case "func":
            return f"{first} {_grouped(rest)}"
        case "limLow" | "limUpp":
            return f"{first}{'_' if name == 'limLow' else '^'}({rest})"
        case "acc" | "groupChr":
            return _grouped(first) + setting("chr", "\u0302" if name == "acc" else "⏟")
        case "bar":
            return _grouped(first) + ("\u0305" if setting("pos", "bot") == "top" else "\u0332")
        case "m" | "eqArr":
            return f"[{'; '.join(parts)}]"
        case "mr":
            return ", ".join(parts)
        case "phant":
            return first if is_on(setting("show", "1")) else ""
        case "borderBox" if any(is_on(setting(f"strike{way}", "0")) for way in ("H", "V", "BLTR", "TLBR")):
            return struck(first)
    return first + rest if name in SEQUENCES else other(element)


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.isdecimal() else f"({text})"

"""CSS isolation: the rules of `X.razor.css` or `X.cshtml.css` reach only the elements that X itself writes."""

import re
import zlib

from audits.engine.source import SourceText

GROUPING_RULES = ("media", "supports", "layer", "container")
MAX_GROUP_DEPTH = 8
PSEUDO_ELEMENT = re.compile(r"(?:::[\w-]+(?:\([^()]*\))?|:(?:before|after))(?::[\w-]+)*$|$")


def scope_of(sheet_path: str) -> str:
    """The attribute that marks the elements in scope."""
    return f"b-{zlib.crc32(sheet_path.encode(errors='replace')):08x}"


def scoped(sheet: SourceText) -> str:
    return _rules(sheet.text, f"[{scope_of(sheet.path)}]", 0)


def _rules(css: str, scope: str, depth: int) -> str:
    import tinycss2  # slow to import, and seldom needed

    parts = []
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            selectors: list[list[str]] = [[]]
            for token in rule.prelude:
                if token == ",":
                    selectors.append([])
                elif token.type != "error":
                    selectors[-1].append(token.serialize())
            prelude = ",".join(_selector("".join(it).strip(), scope) for it in selectors)
            parts.append(f"{prelude}{{{tinycss2.serialize(rule.content)}}}")
        elif rule.type == "at-rule" and rule.lower_at_keyword in GROUPING_RULES and depth < MAX_GROUP_DEPTH:
            inner = _rules(tinycss2.serialize(rule.content or []), scope, depth + 1)
            parts.append(f"@{rule.at_keyword}{tinycss2.serialize(rule.prelude)}{{{inner}}}")
    return "\n".join(parts)


def _selector(selector: str, scope: str) -> str:
    own, deep, beyond = selector.partition("::deep")
    own = own.rstrip()
    if deep and own.endswith((">", "+", "~")):
        own, beyond = own[:-1].rstrip(), own[-1] + beyond
    return f"{PSEUDO_ELEMENT.sub(lambda end: scope + end[0], own, count=1)} {beyond}".strip()

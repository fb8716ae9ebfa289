"""Reads the selectors of CSS, Sass, Less and Stylus from their text, without compiling them."""

import re
from collections.abc import Iterator

TOKEN = re.compile(
    r"""(?P<comment>/\*.*?\*/|(?<![:\w])//[^\n]*)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|url\([^)"']*\)"""
    r"|[#@]\{[^{}]*}|\\.|(?P<mark>[{};])",
    re.DOTALL,
)
# Its block is nested wherever it is used, so `&` may be anything.
MIXIN = re.compile(r"@mixin\b|=|[.#][\w-]+\s*\(")
HOLDS_NO_RULES = re.compile(r"@(?:-\w+-)?(?:keyframes|font-face|function|page|property|theme)\b")
IMPORT = re.compile(r"""@(?:import|use|forward)\s+(?:\(\w+\)\s*)?(?:url\(\s*)?["']?([^"'\s);]+)""")
ANYWHERE = "*"
MOST_NESTED_SELECTORS = 200


def rules_in(text: str, is_indented: bool = False) -> Iterator[list[str]]:
    """The selectors of each rule, with those of the rules around it filled in."""
    text = _with_braces(text) if is_indented else text
    open_blocks: list[list[str] | None] = [[]]
    prelude, position = "", 0
    for token in TOKEN.finditer(text):
        prelude += text[position : token.start()] + ("" if token.lastgroup else token[0])
        position = token.end()
        if token["mark"] == "{":
            head, around = " ".join(prelude.split()), open_blocks[-1]
            if around is None or HOLDS_NO_RULES.match(head):
                open_blocks.append(None)
            elif MIXIN.match(head):
                open_blocks.append([ANYWHERE])
            elif head.startswith("@"):
                open_blocks.append(around)
            else:
                open_blocks.append(selectors := _nested(split(head, ","), around))
                yield selectors
        elif token["mark"] == "}" and len(open_blocks) > 1:
            open_blocks.pop()
        if token["mark"]:
            prelude = ""


def imports_in(text: str) -> list[str]:
    return IMPORT.findall(TOKEN.sub(lambda token: "" if token["comment"] else token[0], text))


def split(selector: str, separators: str) -> list[str]:
    """Splits at the separators that are outside brackets."""
    parts, depth = [""], 0
    for piece in re.findall(r"""\\.|"[^"]*"|'[^']*'|[\w.#:-]+|.""", selector):
        depth += (piece in ("(", "[")) - (piece in (")", "]"))
        if depth == 0 and len(piece) == 1 and piece in separators:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts if part.strip()]


def _nested(selectors: list[str], around: list[str]) -> list[str]:
    if not around:
        return selectors
    filled = [it.replace("&", outer) if "&" in it else f"{outer} {it}" for outer in around for it in selectors]
    return filled[:MOST_NESTED_SELECTORS]


def _with_braces(text: str) -> str:
    """In indented syntax, a line opens a block if the next one is indented further."""
    lines = [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("//")]
    indents = [len(line) - len(line.lstrip()) for line in lines]
    braced, open_indents = [], []
    for line, indent, following in zip(lines, indents, [*indents[1:], 0], strict=False):
        if following > indent:
            open_indents.append(indent)
        braced.append(line + ("{" if following > indent else "" if line.rstrip().endswith(",") else ";"))
        while following <= indent and open_indents and open_indents[-1] >= following:
            braced.append("}")
            open_indents.pop()
    return "\n".join(braced)

"""Tells a document's title from what programs leave in its place, and offers one from the content."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.wording import is_stock_title, shorten
from audits.engine.findings import FixGrade

# What printer drivers and typesetters write when they are given no title.
EXPORTED_NAME = re.compile(
    r"^Microsoft (Word|PowerPoint|Excel) - |\.(od[tspg]|indd|qx[dp]|dvi|tex|ps|rtf|txt|html?)$|^about:blank$"
)
PROMPT = re.compile(r"[\[<{].*[\]>}]|(?i:click (here )?to (add|edit|enter) .*)")  # left over from a template
WORD = re.compile(r"[^\W\d_]{2,}|[\u3040-\u9fff]")
# One token that is a file's name or path, or has a long number in it.
CODE = re.compile(r"\S*([\d_-]\S*\.[A-Za-z]\w{1,3}|\d{5}\S*|\\\S+)|/\S+/\S+")
SHORTEST_TELLING_WORD = 4
# A letterhead says who wrote the file, and not what it is.
ORGANISATION = re.compile(
    r"\b(universi\w+|college|institut\w*|school|academy|faculty|department|minist\w+|council|ltd|inc|llc|gmbh)\b", re.I
)
OVERPRINTED = re.compile(r"\b(\w{2,}) \1\b")  # words that are drawn twice, to look bold


def is_real_title(title: str) -> bool:
    return bool(title) and not (_is_placeholder(title) or _is_code(title))


def _is_placeholder(title: str) -> bool:
    return bool(is_stock_title(title) or EXPORTED_NAME.search(title) or PROMPT.fullmatch(title))


def _is_code(title: str) -> bool:
    """Such as 10811.exe, 88300 162..177 or 905_Precinct: it may mean something to its author, but to no reader."""
    if re.fullmatch(r"(1[5-9]|20)\d\d", title):
        return False
    is_joined = "_" in title and title.count("_") >= title.count(" ")
    return is_joined or not WORD.search(title) or bool(CODE.fullmatch(title))


def is_one_of_a_series(title: str, others: Iterable[str]) -> bool:
    """Such as Use Case A beside Use Case B, which names a part and not the whole."""
    stem = title.casefold().split()[:-1]
    return bool(stem) and any(it != title and it.casefold().split()[:-1] == stem for it in others)


def is_borne_out(title: str, text: str) -> bool:
    """Whether most of the title's words are in the text. A title left by a template or an older file is not."""
    words, folded = WORD.findall(title.casefold()), "".join(text.casefold().split())
    return sum(it in folded for it in words) * 3 >= len(words) * 2


def is_in_file_name(title: str, path: str) -> bool:
    """Whether the file's name has one of the title's longer words."""
    name = PurePosixPath(path).stem.casefold()
    return any(len(it) >= SHORTEST_TELLING_WORD and it in name for it in WORD.findall(title.casefold()))


def title_fix(old: str, found: str, source: str, grade: FixGrade) -> DocumentFix:
    """`found` is a title from the file, and `source` says where. A code is replaced only by a person."""
    is_usable = is_real_title(found) and bool(WORD.search(found))
    is_doubtful = grade == "input" or (grade == "review" and (ORGANISATION.search(found) or OVERPRINTED.search(found)))
    if is_usable and not is_doubtful and (not old or _is_placeholder(old) or not _is_code(old)):
        reason = f"Sets the title to “{found}”, from {source}."
        return DocumentFix(grade=grade, reason=reason, action="title", value=found, before=old)
    return DocumentFix(
        grade="input",
        reason="Sets the title, which a screen reader announces first.",
        answered="Sets the title to “{}”.",
        action="title",
        before=old,
        question="What is this file's title?" + (f" It has “{shorten(found)}” in {source}." if is_usable else ""),
    )

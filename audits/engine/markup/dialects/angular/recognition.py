"""Tells Angular's templates from other HTML, and components with inline templates from other TypeScript."""

import re

from audits.engine.markup.dialects.angular.components import owner_of
from audits.engine.markup.dialects.javascript.outline import COMPONENT_SYNTAX
from audits.engine.markup.dialects.javascript.syntax import is_test
from audits.engine.markup.tokenizer import EndTag, StartTag, Text, tokenize
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

INLINE_TEMPLATE = re.compile(r"""\btemplate['"]?\s*[:,}]""")
WHOLE_PAGE = re.compile(r"<!doctype\s|<html[\s>]", re.IGNORECASE)
SERVER_TAG = re.compile(r"\{%[-+\s]*[a-z]")
TAG = re.compile(r"ng-(?:container|template|content)|router-outlet|mat-[a-z-]+")
ATTRIBUTE = re.compile(
    r"\*[a-z]\w+|\[\(?[a-zA-Z@][\w.-]*\)?\]|\([a-z@][\w.:-]*\)|routerLink|formControlName|ngModel|matInput|mat-[a-z-]*button"
)
TEXT = re.compile(r"@(?:if|for|switch)\s*\([^{}]{1,400}\)\s*\{|@defer\s*[({]|@let\s+\w+\s*=|\|\s*async\s*\}\}")
HINT = re.compile(r"[\s\"'][*\[(][\w(@]|@(?:if|for|switch|defer|let)|<ng-|router|mat[-I]|formControlName|ngModel|async")
SHOWS_CODE = ("pre", "code")


def is_angular(source: SourceText, project: ProjectFiles) -> bool:
    text = source.text
    if source.path.lower().endswith(".ts"):
        return "@Component" in text and INLINE_TEMPLATE.search(text) is not None and not is_test(source.path)
    if SERVER_TAG.search(text):
        return False
    is_page = WHOLE_PAGE.search(text) is not None
    return project.scan(source, _has_own_syntax) or (not is_page and owner_of(source.path, project) is not None)


def _has_own_syntax(source: SourceText) -> bool:
    if not HINT.search(source.text):
        return False
    is_quoted = False
    for token in tokenize(source.text, COMPONENT_SYNTAX):
        if isinstance(token, StartTag | EndTag) and token.name in SHOWS_CODE:
            is_quoted = isinstance(token, StartTag)
        elif is_quoted:
            continue
        elif isinstance(token, StartTag):
            names = [it.name for it in token.attributes if it.value is not None or it.name[0] not in "[("]
            if token.name == "html" and {"amp", "⚡"}.intersection(names):
                return False  # AMP binds with brackets too
            if TAG.fullmatch(token.name) or any(map(ATTRIBUTE.fullmatch, names)):
                return True
        elif isinstance(token, Text) and not token.raw and TEXT.search(source.text, token.start, token.end):
            return True
    return False

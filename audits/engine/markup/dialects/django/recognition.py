"""Tells a template from a plain page, and Jinja from Django."""

import posixpath
import re

from audits.engine.markup.dialects.django import foreign
from audits.engine.markup.dialects.django.code import LITERAL, literal
from audits.engine.markup.dialects.django.lexer import Output, Tag, tokens_of
from audits.engine.markup.dialects.django.loader import find_template, is_in_template_folder, project_folder
from audits.engine.markup.tokenizer import Comment, EndTag, StartTag, Text, tokenize
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

TAG = re.compile(r"\{%[-+]?\s*+[a-z]")
SYNTAX = re.compile(rf"{TAG.pattern}|\{{\{{[^{{}}]++\}}\}}|\{{\{{-?\s*+\w|\{{#[\s-]|#\}}|{foreign.SERVER_OPENING}")
SAMPLES = words("pre code samp kbd template")

JINJA_TAGS = words("set macro call import from do pluralize")
DJANGO_TAGS = words(
    """load url static csrf_token blocktrans blocktranslate translate empty cycle firstof ifchanged now regroup
    spaceless widthratio"""
)
JINJA_CODE = re.compile(r"(?<!\b_)\(|\[|~|\bloop\.|\bis (?:not )?(?:defined|none)\b|\S if ")
DJANGO_CODE = re.compile(r"\|\w+:|\bforloop\.|\bblock\.super|\.(?:as_p|label_tag|id_for_label)\b(?!\()")
REQUIREMENTS = ("requirements.txt", "pyproject.toml")
USES_JINJA = re.compile(rb"flask|jinja|fastapi|starlette|sphinx|mkdocs|pelican", re.IGNORECASE)


def is_template(source: SourceText) -> bool:
    """Whether there is template syntax outside the scripts and code samples that a plain page may have."""
    text = source.text
    if not SYNTAX.search(text):
        return False
    if TAG.search(text) and is_in_template_folder(source.path):
        return True
    sample_depth = 0
    for token in tokenize(text):
        is_raw = isinstance(token, Text) and token.raw
        is_literal = is_raw and text[token.end + 2 : token.end + 7].lower() != "title"
        is_comment = isinstance(token, Comment) and text.startswith("<!--", token.start)
        if not (sample_depth or is_literal or is_comment) and SYNTAX.search(text, token.start, token.end):
            return True
        if isinstance(token, StartTag | EndTag) and token.name in SAMPLES:
            sample_depth = max(0, sample_depth + (1 if isinstance(token, StartTag) else -1))
    return False


def is_jinja(source: SourceText, project: ProjectFiles) -> bool:
    """By the file's own syntax; failing that, by its layout's; failing that, by the project."""
    leaning, parent = project.scan(source, _evidence)
    path = None if leaning or not parent else find_template(parent, source.path, project, {source.path})
    if path and (layout := project.source(path)):
        leaning, _ = project.scan(layout, _evidence)
    if leaning or "/jinja2/" in f"/{source.path}":
        return leaning >= 0
    folder = project_folder(source.path, project)
    if project.exists(posixpath.join(folder, "manage.py")):
        return False
    requirements = b"".join(project.read(posixpath.join(folder, name)) or b"" for name in REQUIREMENTS)
    return USES_JINJA.search(requirements) is not None and b"django" not in requirements.lower()


def _evidence(source: SourceText) -> tuple[int, str | None]:
    """How far the syntax leans towards Jinja, and the name of the file's layout."""
    leaning, parent = 0, None
    for token in tokens_of(source):
        if isinstance(token, Output | Tag):
            name, code = token.name if isinstance(token, Tag) else "", LITERAL.sub("''", token.code)
            trims = source.text[token.span.start + 2] == "-"
            leaning += name in JINJA_TAGS or trims or (name, code) == ("trans", "") or bool(JINJA_CODE.search(code))
            leaning -= name in DJANGO_TAGS or (name, code) == ("trans", "''") or bool(DJANGO_CODE.search(code))
            parent = literal(token.code) if name == "extends" else parent
    return leaning, parent

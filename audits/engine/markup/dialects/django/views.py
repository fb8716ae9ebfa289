"""What there is to audit in one file: the page, and each block or macro that the page does not show."""

import re

from audits.engine.markup.dialects.django.files import Files
from audits.engine.markup.dialects.django.language import Language
from audits.engine.markup.dialects.django.scope import Scope
from audits.engine.markup.dialects.django.wrappers import WrappingComposer
from audits.engine.markup.pieces import Generated, Markup, Piece, Template, Unreadable, View, every_piece
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

STYLES = re.compile(r"<(?:link|style)\b", re.IGNORECASE)
CONTENT = re.compile(r"<(?!(?:link|style|script|meta)\b)[a-z]", re.IGNORECASE)


def read_template(source: SourceText, project: ProjectFiles, language: Language) -> Template:
    page, files, scope = project.scan(source, language.parse), Files(project, language), Scope()
    page = language.as_page(page, project)
    composer = WrappingComposer(files, page.path)
    lineage, errors = composer.prepare(page, scope)
    lineage.is_layout = lineage.seems_a_layout()
    composer.lineage = lineage
    files.layouts |= {it.path for it in lineage.templates[1:]}

    if lineage.is_whole:
        parts = [composer.walk(lineage.outermost(), scope)]
    else:
        # Nothing says in which order the missing layout shows the blocks, or what it puts between them.
        parts = _sharing_styles([composer.walk([block], scope) for block in lineage.outermost()])
    parts += [composer.block(name, scope) for name, block in page.blocks.items() if block not in composer.used]
    for node in page.macros:
        if node not in composer.used and node in composer.defined:
            parts.append(composer.expand(composer.defined[node], None, node.tag.span))

    if language.helpers is not None:  # these languages hand whole pages and slots around in this way
        parts += composer.never_shown()

    for library, _ in composer.libraries.values():
        if library.macros and composer.used.issuperset(library.macros):
            files.includes.add(library.path)
    views = [View(pieces) for pieces in (*parts, errors) if _holds(CONTENT, pieces) or _has_errors(pieces)]
    return Template(views, files.includes, files.layouts - files.includes, composer.components, files.not_checked)


def _sharing_styles(blocks: list[list[Piece]]) -> list[list[Piece]]:
    styles = [piece for it in blocks if _holds(STYLES, it) and not _holds(CONTENT, it) for piece in it]
    return [[*styles, *it] if _holds(CONTENT, it) else it for it in blocks]


def _holds(pattern: re.Pattern[str], pieces: list[Piece]) -> bool:
    return any(isinstance(it, Markup | Generated) and pattern.search(it.text) for it in every_piece(pieces))


def _has_errors(pieces: list[Piece]) -> bool:
    return any(isinstance(it, Unreadable) for it in every_piece(pieces))

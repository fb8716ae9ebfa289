"""Finds the dialects, which are the folders here that declare a DIALECT, and chooses a file's."""

from collections.abc import Callable
from importlib import import_module
from pathlib import PurePosixPath
from pkgutil import iter_modules

from audits.engine.errors import FileError
from audits.engine.markup.dialects.base import HTML_ENDINGS, Dialect, Patterns
from audits.engine.markup.other_formats import has_markup, is_plain_html, why_not_read
from audits.engine.workspace import ProjectFiles, Workspace


def _discover() -> dict[str, Dialect]:
    packages = (import_module(f"{__name__}.{it.name}") for it in iter_modules(__path__) if it.ispkg)
    found = (it.DIALECT for it in packages if hasattr(it, "DIALECT"))
    return {it.name: it for it in sorted(found, key=lambda it: it.menu_order)}


DIALECTS = _discover()
DIALECT_NAMES = tuple(DIALECTS)
DIALECT_TITLES = {name: it.title for name, it in DIALECTS.items()}
PLAIN_HTML = next(it for it in DIALECTS.values() if not it.is_template)
OWNERS = {ending: it for it in DIALECTS.values() for ending in it.endings}
ALL_ENDINGS = tuple(dict.fromkeys(end for it in DIALECTS.values() for end in (*it.endings, *it.shared_endings)))


def dialect_named(name: str) -> Dialect:
    """Plain HTML for a uiType that is no dialect, such as a live page's."""
    return DIALECTS.get(name, PLAIN_HTML)


def in_any_dialect(pattern: Callable[[Patterns], str]) -> str:
    """A regular expression that matches what any dialect's does."""
    return f"(?:{'|'.join(dict.fromkeys(filter(None, (pattern(it.patterns) for it in DIALECTS.values()))))})"


def is_markup_by_name(path: str) -> bool:
    """Whether the name alone says so. A script, or a template such as nginx.conf.j2, may hold no markup."""
    owner = OWNERS.get(_ending(path))
    if owner and owner.may_write_any_text:
        return _ending(PurePosixPath(path).stem) in HTML_ENDINGS
    return not owner.may_be_only_code if owner else _ending(path) in HTML_ENDINGS


def holds_markup(path: str, workspace: Workspace) -> bool:
    """Whether a file that was found in a folder is one to audit."""
    owner = OWNERS.get(_ending(path))
    try:
        if is_markup_by_name(path):
            return True
        if owner and owner.may_write_any_text:
            return has_markup(path, workspace)
        return _claimant(path, ProjectFiles(workspace)) is not None
    except FileError:
        return owner is not None  # so that it is reported as failed


def choose_dialect(path: str, project: ProjectFiles, override: str | None) -> Dialect:
    if override:
        return DIALECTS[override]
    owner = OWNERS.get(_ending(path))
    if owner and not owner.may_be_only_code:
        return owner
    if dialect := _claimant(path, project) or owner:
        return dialect
    if reason := why_not_read(path, project.workspace):
        raise FileError(reason)
    if contenders := _contenders(_ending(path)):
        return contenders[0]  # a script that was asked for by name, and has no markup
    raise FileError("Files of this kind are not audited. If it is markup, name its dialect with --dialect.")


def dialect_of_empty(path: str, project: ProjectFiles) -> str | None:
    """None if an empty file here is no template, but a page that has lost its content."""
    if owner := OWNERS.get(_ending(path)):
        return owner.name
    return next((it.name for it in _contenders(HTML_ENDINGS[0]) if it.frontend.claims_empty(path, project)), None)


def _claimant(path: str, project: ProjectFiles) -> Dialect | None:
    if contenders := _contenders(_ending(path)):
        return next((it for it in contenders if it.frontend.claims(project.required_source(path), project)), None)
    return PLAIN_HTML if is_plain_html(path, project.workspace) else None


def _contenders(ending: str) -> list[Dialect]:
    found = (it for it in DIALECTS.values() if ending in it.endings or ending in it.shared_endings)
    return sorted(found, key=lambda it: -it.precedence)


def _ending(path: str) -> str:
    name = path.rpartition("/")[2]  # not with pathlib, which is slow for every file of a repository
    if (dot := name.rfind(".")) <= 0:
        return ""
    double = name[max(0, name.rfind(".", 0, dot)) :].lower()  # such as .blade.php
    return double if double in OWNERS else name[dot:].lower()

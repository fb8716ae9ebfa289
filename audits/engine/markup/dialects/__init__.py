"""One module or package per dialect, each with a DIALECT, and the choice among them."""

from importlib import import_module
from pathlib import PurePosixPath

from audits.engine.errors import FileError
from audits.engine.markup.dialects.base import Dialect
from audits.engine.markup.other_formats import has_markup, is_plain_html, why_not_read
from audits.engine.workspace import ProjectFiles, Workspace

DIALECT_TITLES = {
    "html": "HTML",
    "razor": "Razor",
    "blazor": "Blazor",
    "angular": "Angular",
    "django": "Django",
    "jinja": "Jinja",
    "vue": "Vue",
    "jsx": "JSX",
}
DIALECT_NAMES = tuple(DIALECT_TITLES)
BY_EXTENSION = {
    ".cshtml": "razor",
    ".razor": "blazor",
    ".vue": "vue",
    **dict.fromkeys((".j2", ".jinja", ".jinja2"), "jinja"),
    **dict.fromkeys((".djhtml", ".dtl"), "django"),
}
HTML_ENDINGS = (".html", ".htm", ".xhtml")
# For these the content and the project decide: the first dialect that claims the file gets it.
CONTENDERS = {
    **dict.fromkeys(HTML_ENDINGS, ("angular", "jinja", "django", "html")),
    ".ts": ("angular",),
    **dict.fromkeys((".jsx", ".tsx", ".js"), ("jsx",)),
}


def dialect_named(name: str) -> Dialect:
    return import_module(f"{__name__}.{name}").DIALECT


def holds_markup(path: str, workspace: Workspace) -> bool:
    """Whether a file that was found in a folder is one to audit."""
    extension = _extension(path)
    try:
        if BY_EXTENSION.get(extension) == "jinja":  # it also writes configuration files, such as nginx.conf.j2
            return _extension(path[: -len(extension)]) in HTML_ENDINGS or has_markup(path, workspace)
        if extension in BY_EXTENSION or extension in HTML_ENDINGS:
            return True
        return _claimant(path, ProjectFiles(workspace)) is not None
    except FileError:
        return extension in (*BY_EXTENSION, ".jsx", ".tsx")  # so that it fails by name


def choose_dialect(path: str, project: ProjectFiles, override: str | None) -> Dialect:
    if name := override or BY_EXTENSION.get(_extension(path)):
        return dialect_named(name)
    if dialect := _claimant(path, project):
        return dialect
    if reason := why_not_read(path, project.workspace):
        raise FileError(reason)
    if contenders := CONTENDERS.get(_extension(path)):
        return dialect_named(contenders[0])  # a script that was asked for by name, and has no markup
    raise FileError("Files of this kind are not audited. If it is markup, name its dialect with --dialect.")


def _claimant(path: str, project: ProjectFiles) -> Dialect | None:
    if _extension(path) not in CONTENDERS:
        return dialect_named("html") if is_plain_html(path, project.workspace) else None
    contenders = (dialect_named(it) for it in CONTENDERS[_extension(path)])
    return next((it for it in contenders if it.claims(project.required_source(path), project)), None)


def _extension(path: str) -> str:
    return PurePosixPath(path).suffix.lower()

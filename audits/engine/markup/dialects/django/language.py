"""What differs between the languages that this package composes."""

from collections.abc import Callable
from dataclasses import dataclass

from audits.engine.markup.dialects.django.expressions import Helpers
from audits.engine.markup.dialects.django.loader import find_template
from audits.engine.markup.dialects.django.parser import Parsed, parse
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles


@dataclass(frozen=True, kw_only=True)
class Language:
    parse: Callable[[SourceText], Parsed] = parse
    find: Callable[[str, str, ProjectFiles, set[str]], str | None] = find_template
    as_page: Callable[[Parsed, ProjectFiles], Parsed] = lambda page, _project: page  # may add a layout by convention
    is_jinja: bool = True  # so a literal is escaped when it is printed
    helpers: Helpers | None = None
    content_name: str = "content"  # under which a layout or a component has what it is put around

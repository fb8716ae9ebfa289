"""What a dialect declares. Every declaration is loaded at start-up; the rest of its folder only on first use."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from audits.engine.markup.dialects.spelling import Spelling
from audits.engine.markup.pieces import Template
from audits.engine.markup.tokenizer import HTML_SYNTAX, Syntax
from audits.engine.markup.tree import Element
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

if TYPE_CHECKING:
    from pygments.lexer import Lexer

    from audits.engine.markup.dialects.answers import Expressions

HTML_ENDINGS = (".html", ".htm", ".xhtml")


class Frontend(ABC):
    """Reads a template in two steps: text into pieces, then each parsed element into plain HTML."""

    syntax: Syntax = HTML_SYNTAX

    def claims(self, source: SourceText, project: ProjectFiles) -> bool:
        """Whether a file whose ending leaves it open is of this dialect. It is asked often, so it must be quick."""
        return False

    def claims_empty(self, path: str, project: ProjectFiles) -> bool:
        """The same for an empty .html file."""
        return False

    @abstractmethod
    def read(self, source: SourceText, project: ProjectFiles) -> Template:
        """Resolves control flow, expressions, layouts and includes. Unknown syntax becomes an Unreadable piece."""

    @abstractmethod
    def lower(self, element: Element) -> None:
        """Rewrites, in place, the dialect's own elements and attributes as the HTML that they render.

        It is called for each written element of each variant, parents first. Afterwards, whatever is not an HTML or
        SVG element is an opaque component, attribute names are put in lower case, and `on…` attributes are listeners.
        """


@dataclass(frozen=True, kw_only=True)
class Patterns:
    """Regular expressions for source text. A file may mix languages, so every dialect's are tried on every file."""

    comment_start: str = ""  # of a comment that may hold `a11y-ignore`
    comment_end: str = ""
    element_call: str = ""  # code that writes an element, such as a helper or an include
    binding: str = ""  # what stands before a bound attribute's name
    directive: str = ""  # an attribute that repeats its element or decides whether it is there
    new_scope: str = ""  # code after which a name may mean something else
    translated_start: str = ""  # of a block whose text is the key to its translations
    translated_end: str = ""
    loop_start: str = ""
    loop_end: str = ""
    loop_bracket: str = ""  # a loop, up to the ( or { that opens its body
    loop_attribute: str = ""
    loop_element: str = ""


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """The `DIALECT` of a folder's `__init__.py`."""

    name: str  # the folder's name, and the report's uiType
    title: str
    long_title: str = ""  # for menus, if it differs
    menu_order: int = 100
    is_template: bool = True
    updates_in_place: bool = False  # when a condition changes, the page is not loaded again

    endings: tuple[str, ...] = ()  # its own, the usual one first
    shared_endings: tuple[str, ...] = ()  # a file with one of these must be claimed by the frontend
    precedence: int = 0  # for a shared ending, the highest is asked first
    may_be_only_code: bool = False  # so a file with its own ending must be claimed too
    may_write_any_text: bool = False  # so a file in a folder is audited only if it writes HTML

    host_pages: tuple[str, ...] = ()  # names of the files that usually load the app's scripts and styles
    runtime_script: str | None = None  # part of the address of the script that fills a page from the dialect's files
    is_single_file_component: bool = False  # its <style> and <script> can affect other files
    has_scoped_sheets: bool = False  # `a.ending.css` applies only to `a.ending`

    lexer_name: str = "html"  # Pygments' name, or a module with a LEXER, as `razor.highlighting`
    patterns: Patterns = Patterns()
    spelling: Spelling = field(default_factory=Spelling)

    @cached_property
    def frontend(self) -> Frontend:
        return import_module(f"{__package__}.{self.name}.frontend").FRONTEND

    @cached_property
    def expressions(self) -> "Expressions | None":
        """None if the folder has no `answers.py`. Then only words can answer a fix's question."""
        module = f"{__package__}.{self.name}.answers"
        return import_module(module).EXPRESSIONS if find_spec(module) else None

    def lexer(self) -> "Lexer":
        from pygments.lexers import get_lexer_by_name

        if "." in self.lexer_name:
            return import_module(f"{__package__}.{self.lexer_name}").LEXER
        return get_lexer_by_name(self.lexer_name)

    def read(self, source: SourceText, project: ProjectFiles) -> Template:
        return self.frontend.read(source, project)

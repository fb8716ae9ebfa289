from abc import ABC, abstractmethod

from audits.engine.markup.pieces import Template
from audits.engine.markup.tokenizer import HTML_SYNTAX, Syntax
from audits.engine.markup.tree import Element
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles


class Dialect(ABC):
    """A template language. It is read in two steps: text into pieces, then each parsed element into plain HTML."""

    name: str  # the report's uiType
    syntax: Syntax = HTML_SYNTAX

    def claims(self, source: SourceText, project: ProjectFiles) -> bool:
        """Whether a file whose extension leaves it open is of this dialect. It is asked often, so it must be quick."""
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

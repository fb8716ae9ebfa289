"""Edits to elements and attributes, spelt in the file's own dialect and style."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from audits.engine.edits.model import Edit
from audits.engine.edits.patching import printable
from audits.engine.markup.dialects import DIALECTS, dialect_named, in_any_dialect
from audits.engine.markup.pieces import Markup
from audits.engine.markup.scene import Scene
from audits.engine.markup.tokenizer import StartTag
from audits.engine.markup.tree import Element
from audits.engine.source import LINE_END, Span
from audits.engine.workspace import ProjectFiles

BINDING = re.compile(rf"({in_any_dialect(lambda it: it.binding)}|)([\w:-]+)]?")
HTML_NAMES = {own.lower(): name for it in DIALECTS.values() for name, own in it.spelling.attribute_names.items()}
DIRECTIVE = re.compile(rf"\s{in_any_dialect(lambda it: it.directive)}")
NEW_SCOPE = re.compile(in_any_dialect(lambda it: it.new_scope))
CALL_END = re.compile(r"\)\s*}")  # within a tag it ends a value, and not a JSX loop
TRANSLATED_BLOCK = re.compile(
    f"({in_any_dialect(lambda it: it.translated_end)})|{in_any_dialect(lambda it: it.translated_start)}"
)
# The end of a line that has another after it, or a stretch whose white space is part of its meaning.
LINE_OR_VERBATIM = re.compile(
    r"""(?P<line>\n(?![ \t]*\r?\n))|<(pre|textarea|script)\b.*?</\2|=(?:"[^"]*"|'[^']*')"""
    rf"|(?:{in_any_dialect(lambda it: it.translated_start)}).*?(?:{in_any_dialect(lambda it: it.translated_end)})",
    re.DOTALL | re.IGNORECASE,
)


class CannotEdit(Exception):
    """The place is not written out in the source, or not in one piece, or other uses of a component share it."""


class WrittenAttribute(NamedTuple):
    span: Span
    text: str  # all of it, as in the source
    binding: str  # what stands before the name: ":", "[attr." and the like
    name: str


class Writer:
    def __init__(self, scene: Scene, project: ProjectFiles, dialect: str) -> None:
        self.scene = scene
        self.project = project
        self.dialect = dialect
        self.spelling = dialect_named(dialect).spelling

    def source_of(self, span: Span) -> str:
        return self.project.required_source(span.path).text[span.start : span.end]

    def replace(self, span: Span, new: str) -> Edit:
        marks = TRANSLATED_BLOCK.findall(self.project.required_source(span.path).text, 0, span.start)
        if marks and not marks[-1]:
            raise CannotEdit  # the text is the key to its translations
        return Edit(path=span.path, start=span.start, end=span.end, old=self.source_of(span), new=new)

    def text(self, words: str) -> str:
        return self.spelling.text(printable(words))

    def translatable(self, words: str, near: Element) -> str:
        """New words, in the translation call that the file uses for its own."""
        call = self.translation_call(self.scene.span_of(near).path)
        return f"{call[1]}{call[2]}{words}{call[2]}{call[3]}" if call else self.text(words)

    def translation_call(self, path: str) -> re.Match[str] | None:
        pattern = self.spelling.translation_call
        return re.search(pattern, self.project.required_source(path).text) if pattern else None

    def interpolated(self, element: Element, name: str) -> str:
        """An attribute's value as text content, in a dialect that interpolates with `{{ }}`."""
        written = self.required_attribute(element, name)
        value = written.text.partition("=")[2].strip().strip(written.text[-1] if written.text[-1] in "\"'" else "")
        return f"{{{{ {value.strip()} }}}}" if written.binding else value

    def add_class(self, element: Element, name: str) -> Edit:
        written = next((it for it in self._attributes(element, "class") if not it.binding), None)
        if written is None:
            return self.add(element, self.spelt("class", name))
        if (opening := re.match(r"""\w+\s*=\s*["']""", written.text)) is None:
            raise CannotEdit
        at = written.span.start + opening.end()
        return self.replace(Span(written.span.path, at, at), f"{name} ")

    def spelt(self, name: str, value: str, quote: str = '"') -> str:
        """An attribute with a constant value."""
        return self.spelling.attribute(name, printable(value), quote)

    def before(self, element: Element, new: str) -> Edit:
        return self._insert(self._written(element.start, element.start + 1), new)

    def after(self, element: Element, new: str) -> Edit:
        self._require_one_piece(element)
        return self._insert(self._written(element.end - 1, element.end), new, at_end=True)

    def prepend(self, element: Element, new: str) -> Edit:
        end = self._start_tag(element).end
        return self._insert(self._written(end - 1, end), new, at_end=True)

    def append(self, element: Element, new: str) -> Edit:
        return self._insert(self.end_tag(element), new)

    def wrap(self, element: Element, opening: str, closing: str) -> list[Edit]:
        if self.has_directive(element):
            raise CannotEdit
        return [self.before(element, opening), self.after(element, closing)]

    def wrap_lines(self, first: Element, last: Element, opening: str, closing: str) -> list[Edit]:
        """Wraps a run of elements. Where they have lines of their own, those are indented by one more step."""
        gap = self.line_break_before(first)
        if gap == " ":
            return [self.before(first, opening), self.after(last, closing)]
        source = self.project.required_source(self.scene.span_of(first).path)
        step = indent_step(source.text) if gap.lstrip("\r\n") else ""
        start, end = self.before(first, opening + gap + step), self.after(last, gap + closing)
        lines = (it for it in LINE_OR_VERBATIM.finditer(source.text, start.start, end.start) if it["line"] and step)
        return [start, *(Edit(path=source.path, start=it.end(), end=it.end(), old="", new=step) for it in lines), end]

    def end_tag(self, element: Element) -> Span:
        if element.end_tag is None:
            raise CannotEdit
        self._require_one_piece(element)
        return self._written(element.end_tag.start, element.end_tag.end)

    def rename(self, element: Element, tag: str) -> list[Edit]:
        old = self._start_tag(element).name
        if old.lower() != element.tag:
            raise CannotEdit  # a component that only renders as this element
        names = [self._name_span(element)]
        closing = self.end_tag(element)
        names.append(Span(closing.path, closing.start + 2, closing.start + 2 + len(old)))
        return [self.replace(name, tag.upper() if self.source_of(name).isupper() else tag) for name in names]

    def attribute(self, element: Element, name: str) -> WrittenAttribute | None:
        """The attribute as it is written, bound or constant."""
        return next(self._attributes(element, name), None)

    def _attributes(self, element: Element, name: str) -> Iterator[WrittenAttribute]:
        for token in self._start_tag(element).attributes:
            span = self.scene.variant.origin(token.start, token.end)
            text = self.source_of(span)
            found = BINDING.match(text)
            if found and HTML_NAMES.get(found[2].lower(), found[2].lower()) == name:
                if text.count("{") != text.count("}") or text.count('"') % 2:
                    raise CannotEdit
                yield WrittenAttribute(span, text, found[1], found[2])

    def required_attribute(self, element: Element, name: str) -> WrittenAttribute:
        if (written := self.attribute(element, name)) is None:
            raise CannotEdit
        return written

    def add(self, element: Element, *attributes: str) -> Edit:
        """Adds attributes after the last one, each on a line of its own where that one has."""
        tag, variant, spelt = self._start_tag(element), self.scene.variant, " ".join(attributes)
        name = self._name_span(element)
        closing = tag.end - 1 - tag.self_closing
        if not isinstance(variant.leaf_at(closing), Markup) or self._branches_at(closing) != self._branches_at(
            tag.start
        ):
            return self._insert(name, f" {spelt}", at_end=True)
        whole = self.source_of(Span(name.path, name.end, variant.origin(closing, closing + 1).start))
        last_line = re.search(r"((?:\r\n|\r|\n)[ \t]*)(?:[\w-]+|[^\s=]+=(?:\"[^\"]*\"|'[^']*'|\{.*}))$", whole.rstrip())
        if re.search(r"//[^\r\n\"']*$", whole.rstrip()):
            return self._insert(name, f" {spelt}", at_end=True)  # it would land in a line comment
        at = name.end + len(whole.rstrip())
        # The last value may take several lines, as a function does.
        own_lines = last_line or re.fullmatch(r"((?:\r\n|\r|\n)[ \t]*).*[\r\n][ \t]*", whole, re.DOTALL)
        gap = own_lines[1] if own_lines else " "
        return self.replace(Span(name.path, at, at), gap + gap.join(attributes))

    def set(self, element: Element, name: str, value: str) -> Edit:
        written = self.attribute(element, name)
        tag = self.source_of(self.scene.span_of(element))
        quote = (
            "'" if "='" in (written.text if written else tag) and '"' not in (written.text if written else tag) else '"'
        )
        if written is None and name in element.attributes and element.attributes[name]:
            raise CannotEdit  # it comes from a helper or a directive
        spelt = self.spelt(name, value, quote)
        return self.replace(written.span, spelt) if written else self.add(element, spelt)

    def remove(self, element: Element, name: str) -> Edit:
        return self.remove_written(self.required_attribute(element, name).span)

    def remove_written(self, span: Span) -> Edit:
        text = self.project.required_source(span.path).text
        start = span.start
        while text[start - 1].isspace() and (text[span.end].isspace() or text[span.end] in ">{"):
            start -= 1
        return self.replace(Span(span.path, start, span.end), "")

    def copied(self, element: Element, name: str, as_name: str) -> str:
        """An attribute under another name, with its value as written, so that an expression stays one."""
        written = self.required_attribute(element, name)
        start = self.spelling.copied_name(as_name, written.binding, written.text)
        return start + written.text[len(written.binding) + len(written.name) :]

    def line_break_before(self, element: Element) -> str:
        """What puts the next thing on a line like the element's, or a space if the element shares its line."""
        span = self.scene.span_of(element)
        source = self.project.required_source(span.path)
        line, column = source.position(span.start)
        indent = source.lines[line - 1][: column - 1]
        line_end = LINE_END.search(source.text)
        return " " if indent.strip() or not line_end else line_end[0] + indent

    def text_span(self, start: int, end: int) -> Span:
        """The source of a stretch of the variant's text, which must lie in one branch."""
        if self._branches_at(start) != self._branches_at(end - 1) or self.scene.variant.call_at(start):
            raise CannotEdit
        return self.scene.variant.origin(start, end)

    def are_together(self, *elements: Element) -> bool:
        """Whether they are in one file, and always shown together."""
        return len({(self.scene.span_of(it).path, self._branches_at(it.start)) for it in elements}) == 1

    def has_directive(self, element: Element) -> bool:
        return DIRECTIVE.search(self.source_of(self.scene.span_of(element))) is not None

    def share_scope(self, first: Element, second: Element) -> bool:
        """Whether an expression on one means the same on the other. It errs towards no."""
        one, other = sorted(map(self.scene.span_of, (first, second)))
        between = self.source_of(Span(one.path, one.end, other.start))
        has_own = any(NEW_SCOPE.search(CALL_END.sub("", self.source_of(it))) for it in (one, other))
        return one.path == other.path and not has_own and not NEW_SCOPE.search(_without_calls(between))

    def is_shown_whenever(self, element: Element, other: Element) -> bool:
        in_one_file = self.scene.span_of(element).path == self.scene.span_of(other).path
        return in_one_file and set(self._branches_at(element.start)) <= set(self._branches_at(other.start))

    def _start_tag(self, element: Element) -> StartTag:
        if element.start_tag is None or self.scene.call_of(element):
            raise CannotEdit
        if any('"' in it.name for it in element.start_tag.attributes):
            raise CannotEdit  # a quote is left open, so the tag does not end where its author thinks
        return element.start_tag

    def _name_span(self, element: Element) -> Span:
        name = self._written(element.start, element.start + 1 + len(self._start_tag(element).name))
        return Span(name.path, name.start + 1, name.end)

    def _written(self, start: int, end: int) -> Span:
        span = self.scene.variant.origin(start, end)
        if self.source_of(span) != self.scene.variant.text[start:end] or self.scene.variant.call_at(start):
            raise CannotEdit
        return span

    def _insert(self, span: Span, new: str, at_end: bool = False) -> Edit:
        at = span.end if at_end else span.start
        return self.replace(Span(span.path, at, at), new)

    def _branches_at(self, offset: int) -> tuple[int, ...]:
        return tuple(id(it.choice) for it in self.scene.variant.decisions if it.start <= offset < it.end)

    def _require_one_piece(self, element: Element) -> None:
        """Its two ends must be in one file and one branch, or an edit to both would unbalance some variant."""
        first, last = (self.scene.variant.origin(at, at + 1) for at in (element.start, element.end - 1))
        is_closed = element.end_tag or element.end == self._start_tag(element).end
        if (
            not is_closed
            or first.path != last.path
            or self._branches_at(element.start) != self._branches_at(element.end - 1)
        ):
            raise CannotEdit


def indent_step(text: str) -> str:
    """What the file most often adds to go one level deeper."""
    indents = re.findall(r"^[ \t]*(?=<)", text, re.MULTILINE)
    steps = Counter(inner[len(outer) :] for outer, inner in pairwise(indents) if len(inner) > len(outer))
    return max(steps, key=steps.__getitem__, default="")


def _without_calls(text: str) -> str:
    """`{t("Port")}` ends as a JSX loop does, but opens no scope."""
    return re.sub(r"\{[^{}<>]*}", lambda found: found[0] if found[0].startswith("{%") else "", text)

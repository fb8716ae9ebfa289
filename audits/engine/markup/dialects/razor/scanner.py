"""Reads the markup half of Razor, for views and components alike, and hands over to the code scanner at each @."""

import re

from audits.engine.markup.dialects.razor.code_scanner import CONTROL, CodeScanner
from audits.engine.markup.dialects.razor.csharp import Broken, end_of
from audits.engine.markup.dialects.razor.cursor import Cursor
from audits.engine.markup.dialects.razor.nodes import Attribute, EndTag, Fragment, Node, Scan, Section, Tag
from audits.engine.markup.pieces import Markup, Unreadable, markup
from audits.engine.markup.vocabulary import VOID_ELEMENTS
from audits.engine.source import SourceText

# Each recovery may read the rest of the file again.
MAX_RECOVERIES = 10
MAX_REREAD_CHARACTERS = 20_000  # beyond the file's own length

DIRECTIVES = "page|using|inject|inherits|implements|namespace|attribute|addTagHelper|removeTagHelper|tagHelperPrefix"
DIRECTIVE = r"@({})(?=\s|\Z)(?!\s*\()[ \t]*([^\r\n;]*);?"
VIEW_DIRECTIVE = re.compile(DIRECTIVE.format(f"{DIRECTIVES}|model"))
COMPONENT_DIRECTIVE = re.compile(DIRECTIVE.format(f"{DIRECTIVES}|layout|typeparam|rendermode|preservewhitespace"))
MEMBERS = re.compile(r"(?:functions|code)\s*(?=\{)")
SECTION = re.compile(r"section\s+([\w.-]+)\s*\{")
HELPER = re.compile(r"helper\s+(\w+)\s*(?=\()")
STARTS_BLOCK = re.compile(rf"@(?:[{{*]|{CONTROL.pattern}|{MEMBERS.pattern}|{SECTION.pattern}|{HELPER.pattern})")
STRAY_KEYWORD = re.compile(r"(?:if|else|for|foreach|while|switch|try|catch|finally|do|case|lock)\b")

TAG = re.compile(r"<(/?)(!(?!(?i:doctype)))?([A-Za-z][^\s/>@<]*|(?=@[\w(]))")
TAG_END = re.compile(r"/?>")
END_TAG_END = re.compile(r"\s*>")
ATTRIBUTE = r"""(?:{})(?:\s*=\s*(?P<quote>["']?))?"""
PLAIN_NAME = r"""(?P<escape>@(?=@))?(?P<name>(?(escape)@)[^\s=>/@"'<]+)"""
VIEW_ATTRIBUTE = re.compile(ATTRIBUTE.format(PLAIN_NAME))
COMPONENT_ATTRIBUTE = re.compile(ATTRIBUTE.format(rf"{PLAIN_NAME}|(?P<directive>@[\w:-]++(?=\s*=)|@on\w+:\w+)"))
SPACE = re.compile(r"\s+|.", re.DOTALL)
REST_OF_LINE = re.compile(r"[^\r\n]*")

IN_TEXT = re.compile(r"[@<]")
IN_SECTION = re.compile(r"[@<{}]")
IN_LINE = re.compile(r"[@\r\n]|<(?=[^<>\r\n]*>)")
IN_VALUE = {'"': re.compile(r'[@"]'), "'": re.compile(r"[@']"), "": re.compile(r"[@\s>]|/>")}
IN_CODE_VALUE = {quote: re.compile(rf"[(\[{{{quote}]") for quote in "\"'"}
LAMBDA = re.compile(r"(?:async\s*)?(?:\([\w\s,]*\)|\w+)\s*=>")
IN_RAW_TEXT = {name: re.compile(rf"@|</{name}\b", re.IGNORECASE) for name in ("script", "style")}


def scan_view(source: SourceText) -> Scan:
    return _Scanner(source, is_component=False).read()


def scan_component(source: SourceText) -> Scan:
    return _Scanner(source, is_component=True).read()


class _Scanner:
    def __init__(self, source: SourceText, is_component: bool) -> None:
        self.cursor = Cursor(source)
        self.code = CodeScanner(self.cursor, self._markup_in_code)
        self.is_component = is_component

    def read(self) -> Scan:
        cursor, scan, recoveries = self.cursor, self.cursor.scan, 0
        allowance = len(cursor.text) + MAX_REREAD_CHARACTERS
        while self._text_until(IN_TEXT, scan.nodes):
            start, fragments = cursor.at, len(scan.fragments)
            try:
                if not self._directive():
                    scan.nodes += self._construct()
            except Broken as error:
                del scan.fragments[fragments:]
                allowance -= cursor.at - start
                cursor.at, recoveries = start, recoveries + 1
                # Where a broken block was meant to end is anyone's guess.
                if cursor.peek(STARTS_BLOCK) or recoveries > MAX_RECOVERIES or allowance < 0:
                    cursor.at = len(cursor.text)
                cursor.take(REST_OF_LINE)
                scan.nodes.append(Unreadable(str(error), cursor.span_from(start)))
        return scan

    def _directive(self) -> bool:
        cursor = self.cursor
        before = cursor.text[max(0, cursor.at - 200) : cursor.at].rstrip(" \t")
        if before and not before.endswith(("\n", "\r", "*@", ";")):
            return False
        if found := cursor.take(COMPONENT_DIRECTIVE if self.is_component else VIEW_DIRECTIVE):
            cursor.scan.directives[found[1]] = found[2].partition("@*")[0].strip()
            if "@*" in found[2]:
                cursor.at = found.start(2) + found[2].index("@*")
        return found is not None

    def _text_until(self, stops: re.Pattern[str], nodes: list[Node]) -> str:
        """Adds the text before the next stop, and returns that stop: "" at the end of the file."""
        cursor = self.cursor
        stop = stops.search(cursor.text, cursor.at)
        end = stop.start() if stop else len(cursor.text)
        if end > cursor.at:
            nodes.append(cursor.markup_to(end))
        return stop[0] if stop else ""

    def _text_with_code(self, stops: re.Pattern[str]) -> list[Node]:
        nodes: list[Node] = []
        while self._text_until(stops, nodes) == "@":
            nodes += self._transition()
        return nodes

    def _construct(self) -> list[Node]:
        cursor = self.cursor
        if cursor.sees("@"):
            return self._transition()
        if cursor.sees("<!--"):
            end = cursor.text.find("-->", cursor.at + 2)
            return [cursor.markup_to(end + 3 if end >= 0 else len(cursor.text))]
        found = cursor.peek(TAG)
        return self._tag(found) if found else [cursor.markup_to(cursor.at + 1)]

    def _transition(self) -> list[Node]:
        cursor, start = self.cursor, self.cursor.at
        is_address = start > 0 and cursor.text[start - 1].isalnum() and cursor.text[start + 1 : start + 2].isalnum()
        cursor.at += not is_address
        if is_address or cursor.sees("@"):
            return [cursor.markup_to(cursor.at + 1)]
        if cursor.sees("*"):
            cursor.at = end_of(cursor.text, "*@", cursor.at + 1, "A comment")
            return []
        with cursor.nested():
            return self._code(start)

    def _code(self, start: int) -> list[Node]:
        cursor = self.cursor
        if cursor.sees("{"):
            return self.code.block()
        if cursor.peek(CONTROL):
            return self.code.control()
        if cursor.take(MEMBERS):
            self.code.block()
            return []
        if helper := cursor.take(HELPER):
            self.code.bracketed()
            cursor.scan.fragments.append(Fragment(helper[1], self.code.block()))
            return []
        if section := cursor.take(SECTION):
            return [Section(section[1], self._section_body())]
        if not cursor.take(STRAY_KEYWORD) and (expression := self.code.expression()):
            return [expression]
        return [Unreadable("What follows this @ is not Razor syntax.", cursor.span_from(start))]

    def _section_body(self) -> list[Node]:
        nodes: list[Node] = []
        level = 1
        while stop := self._text_until(IN_SECTION, nodes):
            level += (stop == "{") - (stop == "}")
            if level == 0:
                self.cursor.at += 1
                return nodes
            nodes += self._construct()
        raise Broken("A section is never closed.")

    def _markup_in_code(self) -> list[Node]:
        cursor = self.cursor
        if cursor.sees("@:"):
            cursor.at += 2
            nodes: list[Node] = []
            while self._text_until(IN_LINE, nodes) in ("@", "<"):
                nodes += self._construct()
            return [*nodes, cursor.markup_to(min(cursor.at + 1, len(cursor.text)))]
        cursor.at += cursor.sees("@<")
        if cursor.sees("@"):
            cursor.at += 1
            if cursor.sees("*"):
                raise Broken("A comment is never closed.")
            return self._code(cursor.at - 1)
        return self._element()

    def _element(self) -> list[Node]:
        """In code, markup lasts until the element that began it ends."""
        nodes = self._construct()
        first = nodes[0]
        if not isinstance(first, Tag) or first.closes_itself or first.name in VOID_ELEMENTS:
            return [] if isinstance(first, Tag) and first.name == "text" else nodes
        level = 1
        while level and (stop := self._text_until(IN_TEXT, nodes)):
            added = self._construct()
            if stop == "<" and isinstance(tag := added[0], Tag | EndTag) and tag.name == first.name:
                level += -1 if isinstance(tag, EndTag) else not tag.closes_itself
            nodes += added
        if level:
            raise Broken(f"A <{first.name}> in a block of code is never closed.")
        return nodes[1:-1] if first.name == "text" else nodes

    def _tag(self, found: re.Match[str]) -> list[Node]:
        cursor, start = self.cursor, self.cursor.at
        name = found[3] if self.is_component else found[3].lower()
        opening = self._markup_without(found, 2)  # <!p> opts out of tag helpers
        if found[1]:
            computed = self._text_with_code(IN_VALUE[""])  # </h@(level)>
            rest = cursor.peek(END_TAG_END)
            return [EndTag(name, [*opening, *computed, cursor.markup_to(rest.end() if rest else cursor.at)])]

        content: list[Node] = []
        while not (end := cursor.peek(TAG_END)):
            if attribute := cursor.peek(COMPONENT_ATTRIBUTE if self.is_component else VIEW_ATTRIBUTE):
                content.append(self._attribute(attribute))
            elif cursor.sees("@"):
                content += self._transition()
            elif space := cursor.peek(SPACE):
                content.append(cursor.markup_to(space.end()))
            else:
                raise Broken("A tag is never closed.")
        tag = Tag(name, opening, content, cursor.markup_to(end.end()), cursor.span_from(start))
        if name not in IN_RAW_TEXT or tag.closes_itself:
            return [tag]
        text = self._text_with_code(IN_RAW_TEXT[name])
        # Scripts do not run, so their branches cannot change a verdict.
        return [tag, *(it for it in text if name == "style" or isinstance(it, Unreadable))]

    def _attribute(self, found: re.Match[str]) -> Attribute:
        cursor, quote = self.cursor, found["quote"]
        opening, start = self._markup_without(found, "escape"), cursor.at
        value: list[Node] = []
        if quote and self.is_component and (not found["name"] or cursor.peek(LAMBDA)):
            # C# needs no @ here, and may have quotes of its own.
            while self._text_until(IN_CODE_VALUE[quote], []) not in (quote, ""):
                self.code.bracketed()
        elif quote is not None:
            value = self._text_with_code(IN_VALUE[quote])
        if quote and cursor.is_done:
            raise Broken("An attribute's value is never closed.")
        written = markup(cursor.source, start, cursor.at)
        closing = cursor.markup_to(cursor.at + len(quote or ""))
        return Attribute(found["name"] or found["directive"], opening, value, closing, written)

    def _markup_without(self, found: re.Match[str], group: int | str) -> list[Markup]:
        if not found[group]:
            return [self.cursor.markup_to(found.end())]
        before = self.cursor.markup_to(found.start(group))
        self.cursor.at = found.end(group)
        return [before, self.cursor.markup_to(found.end())]

"""Reads the C# half of Razor: statements, of which only control flow and the markup within them matter."""

import re
from collections.abc import Callable

from audits.engine.markup.dialects.razor.csharp import LEXEME, Broken, end_of, end_of_lexeme, outline
from audits.engine.markup.dialects.razor.cursor import Cursor
from audits.engine.markup.dialects.razor.nodes import Block, Branch, Expression, Fragment, Node, Statement, has_output

TRIVIA = re.compile(r"(?>\s++|//[^\r\n]*+|\#[^\r\n]*+|/\*.*?\*/|@\*.*?\*@)*+", re.DOTALL)
CONTROL = re.compile(r"(?:await\s+)?(if|switch|for|foreach|while|using|lock)\s*(?=\()|(do|try)(?=\s*[{/])")
ELSE = re.compile(r"else\b")
IF = re.compile(r"if\s*(?=\()")
WHILE = re.compile(r"while\s*(?=\()")
HANDLER = re.compile(r"(?:catch|finally)\b[^{]{0,500}")
LABEL = re.compile(r"case\b|default\s*(?=:)")
SEMICOLON = re.compile(r"[ \t]*;")
STARTS_MARKUP = re.compile(r"<[A-Za-z/!@]|@(?![\"$])")
IN_CODE = re.compile(rf"@[<*:]|{LEXEME.pattern}|[;:]|\bswitch\s*(?=\{{)")
IDENTIFIER = re.compile(r"(?:await\s+)?[^\W\d]\w*")
MEMBER = re.compile(r"[?!]?\.[^\W\d]\w*|[?!]?(?=\[)|!?(?=\()")
DECLARED_NAME = re.compile(r"(?<!\w)(\w++)\s*+(?:\(_*\)\s*+)?(?:=|$)")


class CodeScanner:
    def __init__(self, cursor: Cursor, read_markup: Callable[[], list[Node]]) -> None:
        """`read_markup` reads the element, `@:` line or other transition at the cursor."""
        self.cursor = cursor
        self.read_markup = read_markup

    def expression(self) -> Expression | None:
        """`@(explicit)` or `@implicit.Member(call)`, with the cursor after the @."""
        cursor, start = self.cursor, self.cursor.at
        if cursor.sees("("):
            return Expression(self.bracketed(), cursor.span_from(start - 1))
        if not cursor.take(IDENTIFIER):
            return None
        while cursor.take(MEMBER):
            if cursor.sees("(", "["):
                self.bracketed()
        return Expression(cursor.text[start : cursor.at], cursor.span_from(start - 1))

    def bracketed(self) -> str:
        """What the brackets at the cursor hold."""
        cursor, start = self.cursor, self.cursor.at
        cursor.at += 1
        self._skip_to(")]}")
        if cursor.text[start] + cursor.text[cursor.at] not in ("()", "[]", "{}"):
            raise Broken("A bracket is never closed.")
        cursor.at += 1
        return cursor.text[start + 1 : cursor.at - 1].strip()

    def block(self) -> list[Node]:
        """The statements between the braces at the cursor."""
        self._open_block()
        nodes: list[Node] = []
        while not self._closes_block():
            nodes += self.statement()
        return nodes

    def statement(self) -> list[Node]:
        cursor = self.cursor
        cursor.take(TRIVIA)
        with cursor.nested():
            if cursor.sees("{"):
                return self.block()
            if cursor.peek(STARTS_MARKUP):
                return self.read_markup()
            return self.control() if cursor.peek(CONTROL) else self._plain()

    def control(self) -> list[Node]:
        cursor, start = self.cursor, self.cursor.at
        found = cursor.take(CONTROL)
        assert found
        keyword, header = found[1] or found[2], self.bracketed() if found[1] else ""
        span = cursor.span_from(start)
        if keyword == "switch":
            return [Branch(self._cases(header), span)]
        body = self.statement()
        if keyword == "if":
            return [Branch([(header, body), *self._else_arms()], span)]
        if keyword == "try":
            caught: list[tuple[str | None, list[Node]]] = []
            finally_body: list[Node] = []
            while handler := self._continues(HANDLER):
                if handler[0].startswith("catch"):
                    caught.append((handler[0].strip(), self.block()))
                else:
                    finally_body = self.block()
            shown = [arm for arm in caught if has_output(arm[1])]
            return [*([Branch([*shown, (None, body)], span)] if shown else body), *finally_body]
        if keyword == "do" and self._continues(WHILE):
            self.bracketed()
            cursor.take(SEMICOLON)
        return [Block(header, body, span)]

    def _else_arms(self) -> list[tuple[str | None, list[Node]]]:
        arms: list[tuple[str | None, list[Node]]] = []
        while self._continues(ELSE):
            condition = self.bracketed() if self._continues(IF) else None
            arms.append((condition, self.statement()))
            if condition is None:
                break
        return arms

    def _cases(self, subject: str) -> list[tuple[str | None, list[Node]]]:
        cursor = self.cursor
        self._open_block()
        cases: list[tuple[list[str], list[Node]]] = []
        while not self._closes_block():
            if cursor.take(LABEL):
                start = cursor.at
                self._skip_to(":")
                if not cases or cases[-1][1]:
                    cases.append(([], []))
                cases[-1][0].append(cursor.text[start : cursor.at].strip())
                cursor.at += 1
            elif cases:
                cases[-1][1].extend(self.statement())
            else:
                raise Broken("A switch has something before its first case.")
        tested = [(" || ".join(f"{subject} == {it}" for it in labels), body) for labels, body in cases if all(labels)]
        return [*tested, *((None, body) for labels, body in cases if not all(labels))]

    def _plain(self) -> list[Node]:
        """Any other statement or member. Markup in it does not render here, so it becomes a fragment."""
        cursor, start = self.cursor, self.cursor.at
        bodies: list[list[Node]] = []
        self._skip_to(";{}", bodies)
        head = cursor.text[start : cursor.at].partition("@<")[0].partition("@:")[0]
        try:
            head = outline(head).rstrip()
        except Broken:  # it was cut inside brackets, so the markup is an argument and has no name
            head = ""
        while cursor.sees("{"):
            bodies.append(self.block())
            if "=" not in head:
                break
            self._skip_to(";{}", bodies)
        end = cursor.at
        cursor.take(SEMICOLON)
        name = DECLARED_NAME.search(head) if bodies else None
        cursor.scan.fragments += [Fragment(name[1] if name else None, it) for it in bodies if has_output(it)]
        return [Statement(cursor.text[start:end].strip(), cursor.source.span(start, end))]

    def _skip_to(self, stops: str, bodies: list[list[Node]] | None = None) -> None:
        """Moves to the next of the characters `stops` that is outside brackets, strings and markup."""
        cursor, level = self.cursor, 0
        while found := IN_CODE.search(cursor.text, cursor.at):
            lexeme, cursor.at = found[0], found.start()
            if level == 0 and len(lexeme) == 1 and lexeme in stops:
                return
            if lexeme in ("@<", "@:"):
                cursor.at += lexeme == "@<"
                with cursor.nested():
                    self._keep(self.read_markup(), bodies)
            elif lexeme == "{" and cursor.text[max(0, cursor.at - 80) : cursor.at].rstrip().endswith("=>"):
                with cursor.nested():
                    self._keep(self.block(), bodies)
            elif lexeme == "@*":
                cursor.at = end_of(cursor.text, "*@", found.end(), "A comment")
            elif lexeme.startswith("switch"):  # its patterns may begin with <
                cursor.at = found.end() + 1
                level += 1
            else:
                cursor.at = end_of_lexeme(cursor.text, found)
                level += (lexeme in "([{") - (lexeme in ")]}")
                if level < 0:
                    raise Broken("A bracket closes that was never opened.")
        raise Broken("A block of code is never closed." if ";" in stops else "A bracket is never closed.")

    def _keep(self, body: list[Node], bodies: list[list[Node]] | None) -> None:
        if bodies is not None:
            bodies.append(body)
        elif has_output(body):
            self.cursor.scan.fragments.append(Fragment(None, body))

    def _continues(self, keyword: re.Pattern[str]) -> re.Match[str] | None:
        cursor, start = self.cursor, self.cursor.at
        cursor.take(TRIVIA)
        found = cursor.take(keyword)
        cursor.at = cursor.at if found else start
        return found

    def _open_block(self) -> None:
        self.cursor.take(TRIVIA)
        if not self.cursor.sees("{"):
            raise Broken("A block of code has no opening brace.")
        self.cursor.at += 1

    def _closes_block(self) -> bool:
        cursor = self.cursor
        cursor.take(TRIVIA)
        if cursor.is_done:
            raise Broken("A block of code is never closed.")
        closes = cursor.sees("}")
        cursor.at += closes
        return closes

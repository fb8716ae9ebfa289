"""Angular's blocks and ICU messages, which stand between tags."""

import re

from audits.engine.markup.dialects.javascript.outline import END_TAG_IS_OPTIONAL, Block, Outliner, Tag
from audits.engine.markup.pieces import Unreadable

ICU, ICU_CASE = "icu", "icu case"
BLOCK = re.compile(r"@(else\s+if|if|else|for|empty|switch|case|default|defer|placeholder|loading|error)\b\s*")
UNKNOWN_BLOCK = re.compile(r"(?<!\w)@([a-z]+)\s*(?:\([^{}]{0,200}\)\s*)?\{(?!\{)")
LET = re.compile(r"""@let\s+[\w$]+\s*=(?>[^'"`;]++|'[^']*+'|"[^"]*+"|`[^`]*+`)*+(?P<end>;)?""")
EXHAUSTIVE = re.compile(r"@default\s+never\b[^;{}<]{0,200};")
BRACKET = re.compile(r"""'[^'\n]*+'|"[^"\n]*+"|[()]""")
SPACE = re.compile(r"\s*")
ICU_START = re.compile(r"\{([^{},]{1,200}),\s*(?:plural|select|selectordinal)\s*,(?:\s*offset:\s*\d+)?")
ICU_CASE_START = re.compile(r"\s*+([^{}<]{1,100}?)\s*\{")


class AngularOutliner(Outliner):
    NEXT = re.compile(r"<(?:[A-Za-z!?]|/[^>])|[{}@]")

    def step(self) -> None:
        top = self.stack[-1]
        if isinstance(top, Block) and top.name == ICU and (case := ICU_CASE_START.match(self.text, self.position)):
            self.push(Block(ICU_CASE, case[1], case.start(1)), case.end())
        else:
            super().step()

    def read_syntax(self) -> None:
        text, at = self.text, self.position
        if text.startswith("{{", at):
            super().read_syntax()
        elif text[at] == "}":
            self._close_block()
        elif message := ICU_START.match(text, at):
            self.push(Block(ICU, message[1].strip(), at), message.end())
        elif let := LET.match(text, at):
            if not let["end"]:
                self.give_up("This @let never ends.", len(text))
            else:
                self.position = let.end()
        elif exhaustive := EXHAUSTIVE.match(text, at):
            self.add(Block("never", "", at), exhaustive.end())
        elif head := BLOCK.match(text, at):
            self._open_block(" ".join(head[1].split()), head.end())
        elif head := UNKNOWN_BLOCK.match(text, at):
            self.push(Block(head[1], "", at), head.end())
        else:
            self.add_text(at + 1)

    def _open_block(self, name: str, position: int) -> None:
        parameters = None
        if self.text.startswith("(", position):
            end = self._closing_bracket(position)
            if end is None:
                self.give_up(f"The bracket of this @{name} is never closed.", len(self.text))
                return
            space = SPACE.match(self.text, end + 1)
            parameters, position = self.text[position + 1 : end], space.end() if space else end + 1
        block = Block(name, parameters or "", self.position)
        if self.text.startswith("{", position):
            self.push(block, position + 1)
        elif name == "case" and self.text.startswith(("@case", "@default"), position):
            block.name = "shared case"
            self.add(block, position)
        elif parameters is None:
            self.add_text(position)  # prose, such as an address
        else:
            self.add(Unreadable(f"This @{name} has no body.", self.source.span(self.position, position)), position)

    def _closing_bracket(self, start: int) -> int | None:
        depth = 0
        for found in BRACKET.finditer(self.text, start):
            depth += (found[0] == "(") - (found[0] == ")")
            if depth == 0:
                return found.start()
        return None

    def _close_block(self) -> None:
        innermost = next(
            it for it in reversed(self.stack) if isinstance(it, Block) or it.name not in END_TAG_IS_OPTIONAL
        )
        if innermost is self.root or isinstance(innermost, Tag):
            self.add_text(self.position + 1)
            return
        while self.pop() is not innermost:
            pass
        self.position += 1

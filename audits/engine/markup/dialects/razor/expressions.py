"""What a C# expression writes: known text, unknown values, or a choice between them."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from audits.engine.markup.dialects.razor import csharp
from audits.engine.markup.pieces import Arm, Choice, Generated, Piece, Value
from audits.engine.source import Span

# Longer or deeper expressions are one unknown value, which keeps the work linear.
MAX_LENGTH = 4000
MAX_DEPTH = 12

NOTHING = ("null", '""', "string.Empty", "String.Empty")
MARKUP_CAST = re.compile(r"\(\s*MarkupString\s*\)\s*(.+)", re.DOTALL)
RAW = re.compile(r"(?:Html\.Raw|new\s+(?:Mvc)?(?:Html|Markup)String|MvcHtmlString\.Create)\s*(?=\()")
SAME_TEXT = ("Url.Content", "Href")
NAME_OF = re.compile(r"nameof\(\s*+(?>\w++\.)*+(\w++)\s*+\)")
STATIC_ASSET = re.compile(r'Assets\[("[^"]*")\]')
WRITES_TEXT = re.compile(
    r"""(?:(?:[sS]tring|Url|Math|Convert|DateTime|Enum|Path)\.|(?:T|S|L|_|nameof)\(|\w*[lL]ocali[sz]er?\b).*
        |.*\b(?:To(?!Html|Markup)[A-Z]\w*|Format\w*|Trim\w*|Substring|Replace|Count|Sum|Min|Max|Humanize|Truncate
              |Translate|\w*(?<!Html)(?<!Markup)(?:String|Name|Text|Title|Url))\(_*\)""",
    re.VERBOSE | re.DOTALL,
)
USE_MARK = re.compile(r"′\d+")  # on the names of a followed component
NAMED_AS_MARKUP = re.compile(r"(?:Html|Markup|Template|Fragment|ChildContent)\w*$|^\w*(?:Content|Body)$")


class Place(Enum):
    CONTENT = auto()
    TAG = auto()  # where attributes go
    VALUE = auto()


@dataclass(frozen=True)
class Output:
    """Where an expression is written."""

    span: Span
    place: Place
    # Gives the pieces for an expression that the dialect knows, such as a helper's call.
    known: Callable[[str, "Output"], list[Piece] | None]
    is_raw: bool = False
    splits_literals: bool = False  # whether `a ? "x" : "y"` can change a verdict here
    depth: int = 0

    def of(self, code: str) -> list[Piece]:
        if len(code) <= MAX_LENGTH and self.depth < MAX_DEPTH:
            try:
                return replace(self, depth=self.depth + 1)._of(csharp.unbracketed(code))
            except csharp.Broken:  # the markup of a templated delegate is not C#
                pass
        return [Value(code, self.span, self.place is Place.CONTENT)]

    def as_value(self) -> "Output":
        return replace(self, place=Place.VALUE, is_raw=False)

    def markup(self, text: str) -> Generated:
        return Generated(text, self.span)

    def _of(self, code: str) -> list[Piece]:
        if code == "null":
            return []
        if re.fullmatch(r"-?\d+", code):
            return [self.markup(code)]
        if name := NAME_OF.fullmatch(code):
            return [self.markup(name[1])]
        if (parts := csharp.string_parts(code)) is not None:
            return [piece for part in parts for piece in self._of_part(part)]
        if three := csharp.conditional(code):
            return self._of_conditional(code, *three)
        shape = csharp.outline(code)
        if "+" in shape and "??" not in shape:
            terms = csharp.split(code, "+")
            if any(csharp.string_parts(it) is not None for it in terms[:2]):
                return [piece for term in terms for piece in self.of(term)]
        if cast := MARKUP_CAST.fullmatch(code):
            return replace(self, is_raw=True).of(cast[1])
        if (raw := RAW.match(code)) and csharp.end_of_brackets(code, raw.end()) == len(code):
            return replace(self, is_raw=True).of(code[raw.end() :])
        if asset := STATIC_ASSET.fullmatch(code):
            return self.of(asset[1])
        if (call := csharp.call_of(code)) and call.callee in SAME_TEXT and len(call.arguments) == 1:
            return self.of(call.arguments[0])
        known = self.known(code, self)
        return [Value(code, self.span, self._may_be_markup(USE_MARK.sub("", shape)))] if known is None else known

    def _of_part(self, part: str | csharp.Hole) -> list[Piece]:
        if isinstance(part, csharp.Hole):
            return [Value(part.code, self.span, self.is_raw and self.place is Place.CONTENT)]
        is_markup = self.place is Place.TAG or (self.is_raw and self.place is Place.CONTENT)
        return [self.markup(part if is_markup else html.escape(part))] if part else []

    def _of_conditional(self, code: str, condition: str, *results: str) -> list[Piece]:
        arms = [self.of(it) for it in results]
        pieces = [piece for arm in arms for piece in arm]
        if self.place is Place.CONTENT:
            matters = not all(arms) or any(_is_more_than_text(it) for it in pieces)
        else:
            matters = self.place is Place.TAG or (self.splits_literals and not any(type(it) is Value for it in pieces))
        if matters:
            return [Choice([Arm(condition, arms[0]), Arm(None, arms[1])], self.span)]
        return [Value(code, self.span, any(isinstance(it, Value) and it.may_be_markup for it in pieces))]

    def _may_be_markup(self, shape: str) -> bool:
        if self.place is not Place.CONTENT:
            return False
        if self.is_raw or NAMED_AS_MARKUP.search(shape):
            return True
        return re.search(r"[\w\]]\(", shape) is not None and not WRITES_TEXT.fullmatch(shape)


def _is_more_than_text(piece: Piece) -> bool:
    return not isinstance(piece, Value) and not (isinstance(piece, Generated) and "<" not in piece.text)

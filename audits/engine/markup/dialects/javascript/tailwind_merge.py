"""What `twMerge` leaves of a list of classes: of two that set the same property, the later one."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from audits.engine.markup.dialects.javascript.values import bracketed
from audits.engine.markup.pieces import Arm, Choice, Generated, Markup, Piece

LENGTH = r"\d+|\[(?:length:.*|[\d.]+[a-z%]*|(?:calc|clamp|min|max)\(.*)\]|\(length:.*\)"
SIDE = r"(-[xytrblse])?"
# The first that matches. Only the properties that a rule can depend on are here; other classes all stay.
GROUPS = {
    "font-size": rf"text-(?:xs|sm|base|lg|\d*xl|(?=\D)(?:{LENGTH}))(?:/.+)?",
    "text-align": r"text-(?:left|center|right|justify|start|end)",
    "text-wrap": r"text-(?:wrap|nowrap|balance|pretty)",
    "text-overflow": r"truncate|text-(?:ellipsis|clip)",
    "text-shadow": r"text-shadow.*",
    "text-opacity": r"text-opacity-.+",
    "color": r"text-.+",
    "font-weight": r"font-(?:thin|extralight|light|normal|medium|semibold|bold|extrabold|black)",
    "decoration": r"underline|overline|line-through|no-underline",
    "background-image": r"bg-(?:none|(?:gradient|linear|radial|conic).*|\[(?:url|image:|[\w-]+-gradient).*)",
    "background": r"bg-(fixed|local|scroll|clip|origin|blend|opacity|no-repeat|repeat|auto|cover|contain|center|top|"
    r"bottom|left|right|size|position|\[length|\[position|\[size)\b.*",
    "background-color": r"bg-.+",
    "border-style": r"border-(?:solid|dashed|dotted|double|hidden|none)",
    "border": r"border-(collapse|separate|spacing|opacity)\b.*",
    "border-width": rf"border{SIDE}(?:-(?:{LENGTH}))?",
    "border-color": rf"border{SIDE}-.+",
    "ring": r"ring-(inset|opacity)\b.*",
    "ring-width": rf"ring(-offset)?(?:-(?:{LENGTH}))?",
    "ring-color": r"ring(-offset)?-.+",
    "outline-style": r"outline(?:-(?:none|hidden|solid|dashed|dotted|double))?",
    "outline-width": rf"outline(-offset)?-(?:{LENGTH})",
    "outline-color": r"outline-.+",
    "shadow": r"shadow(?:-(?:\d*xs|sm|md|lg|\d*xl|inner|none))?",
    "display": r"hidden|contents|inline|flow-root|list-item|(?:inline-)?(?:block|flex|grid|table)",
    "visibility": r"visible|invisible|collapse",
    "position": r"static|fixed|absolute|relative|sticky",
    "screen-reader": r"(?:not-)?sr-only",
    "": r"([pm][xytrblse]?|(?:m(?:in|ax)-)?[wh]|size|opacity|leading|gap(?:-[xy])?|overflow(?:-[xy])?|"
    r"top|right|bottom|left|z|cursor|whitespace|pointer-events|placeholder|fill)-.+",
}
PATTERNS = {name: re.compile(pattern) for name, pattern in GROUPS.items()}
COVERS = {
    "size": ("w", "h"),
    "font-size": ("leading",),
    **{kind: tuple(kind + side for side in "xytrblse") for kind in "pm"},
    **{kind + axis: (kind + sides[0], kind + sides[1]) for kind in "pm" for axis, sides in (("x", "lr"), ("y", "tb"))},
    **{kind: tuple(f"{kind}-{side}" for side in "xytrblse") for kind in ("border-width", "border-color")},
}
CLASS = re.compile(r"((?:(?:[^:\[(]|\[[^\]]*\]|\([^)]*\))+:)*)(!?)-?(.*?)(!?)")
WORD = re.compile(r"\s+|\S+")

Key = tuple[str, str]  # the variants, such as `hover:`, and the group
Later = list[tuple[Key, str | None]]  # what later classes set, each with its condition


def merged(pieces: Sequence[Piece]) -> list[Piece]:
    return _merged(pieces, [])[0]


def _merged(pieces: Sequence[Piece], after: Later) -> tuple[list[Piece], Later]:
    kept: list[Piece] = []
    own: Later = []
    for piece in reversed(list(_words(pieces))):
        if isinstance(piece, Choice):
            results = [_merged(arm.body, after + own) for arm in piece.arms]
            kept.append(
                Choice([Arm(arm.condition, it[0]) for arm, it in zip(piece.arms, results, strict=True)], piece.span)
            )
            for taken, (_, sets) in zip(_conditions(piece), results, strict=True):
                own += [(key, f"{taken} && {when}" if when else taken) for key, when in sets]
        elif isinstance(piece, Markup | Generated) and (key := _key(piece.text)):
            beaten = dict.fromkeys(when for other, when in after + own if other == key)
            if beaten and None not in beaten:
                kept.append(Choice([Arm(" || ".join(filter(None, beaten)), []), Arm(None, [piece])], piece.span))
            elif not beaten:
                kept.append(piece)
            own += [((key[0], group), None) for group in (key[1], *COVERS.get(key[1], ()))]
        else:
            kept.append(piece)
    return kept[::-1], own


def _conditions(choice: Choice) -> Iterator[str]:
    """Under which each arm is taken."""
    earlier: list[str] = []
    for arm in choice.arms:
        own = [bracketed(arm.condition)] if arm.condition else []
        yield " && ".join([*earlier, *own])
        earlier += [f"!{it}" for it in own]


def _words(pieces: Sequence[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        if isinstance(piece, Markup):
            start = piece.span.start
            for word in WORD.finditer(piece.text):
                yield Markup(word[0], piece.span._replace(start=start + word.start(), end=start + word.end()))
        elif isinstance(piece, Generated):
            yield from (Generated(word, piece.span) for word in WORD.findall(piece.text))
        else:
            yield piece


@lru_cache(maxsize=8192)
def _key(name: str) -> Key | None:
    parts = CLASS.fullmatch(name)
    if parts is None or name.endswith("-"):  # the rest of its name is in the next piece
        return None
    variants = ":".join(sorted(parts[1].split(":"))) + (parts[2] or parts[4])
    for group, pattern in PATTERNS.items():
        if found := pattern.fullmatch(parts[3]):
            return variants, group + "".join(filter(None, found.groups()))
    return None
